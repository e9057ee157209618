import { useLayoutEffect } from "preact/hooks";
import type { View } from "../engine/protocol";
import "./theme.css";

const prefersLight = matchMedia("(prefers-color-scheme: light)");

function paint(theme: View["theme"]): void {
  const system = prefersLight.matches ? "light" : "dark";
  document.documentElement.dataset.theme = theme === "system" ? system : theme;
}

paint("system");

export function useTheme(theme: View["theme"]): void {
  useLayoutEffect(() => {
    const repaint = () => paint(theme);
    repaint();
    prefersLight.addEventListener("change", repaint);
    return () => prefersLight.removeEventListener("change", repaint);
  }, [theme]);
}
