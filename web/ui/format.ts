/** A number with a true minus sign. */
export function plain(value: number): string {
  return String(value).replace("-", "−");
}

export function signed(value: number): string {
  return value < 0 ? plain(value) : `+${value}`;
}

/** Joins the class names that apply. */
export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
