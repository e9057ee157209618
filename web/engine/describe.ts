/** A cause in words, whatever was thrown. Emscripten throws plain objects. */
export function describe(error: unknown): string {
  const { message, name } = Object(error);
  const words = [message, name, error].find((one) => typeof one === "string" && one !== "");
  return words ?? "The cause is not known.";
}
