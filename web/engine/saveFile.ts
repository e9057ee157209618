import type { Reply } from "./protocol";

/** Safari reads the file only after the user has agreed to the download. */
const KEEP_MS = 60_000;

/** Hands a file made by Python to the browser as a download. */
export function offerFile(file: NonNullable<Reply["file"]>): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([file.text], { type: file.media_type }));
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}
