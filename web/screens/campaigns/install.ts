/** True in a browser tab on an iPad or iPhone: only there does `standalone` exist, and is it false. */
export function opensOutsideApp(): boolean {
  return "standalone" in navigator && navigator.standalone === false && navigator.maxTouchPoints > 0;
}
