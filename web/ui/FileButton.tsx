import { FolderOpen } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./Button";

interface Props {
  accept: string;
  /** One byte more than this is read, which is enough for Python to refuse the file. */
  mostBytes: number;
  /** Gets the file's bytes in base64, as the bridge takes them. */
  onFile: (data: string) => unknown;
  children: ComponentChildren;
}

export function FileButton({ accept, mostBytes, onFile, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const read = (picker: HTMLInputElement) => {
    const file = picker.files?.[0];
    if (!file) return;
    const reader = new FileReader();
    reader.onloadend = () => {
      // Cleared so that the same file can be picked again. One that cannot be read counts as empty.
      picker.value = "";
      onFile(String(reader.result).split(",")[1] ?? "");
    };
    reader.readAsDataURL(file.slice(0, mostBytes + 1));
  };
  return (
    <>
      <Button icon={FolderOpen} onClick={() => input.current?.click()}>
        {children}
      </Button>
      <input ref={input} hidden type="file" accept={accept} onChange={(event) => read(event.currentTarget)} />
    </>
  );
}
