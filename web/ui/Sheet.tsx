import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { classes } from "./format";
import { RefusalToast } from "./Refusals";
import { Blockers } from "./StatusBar";
import { useBack } from "./useBack";
import "./Sheet.css";

interface Props {
  title: string;
  onClose: () => unknown;
  /** What Back and Escape do, where that is less than closing. */
  onBack?: () => unknown;
  children: ComponentChildren;
  /** Stays in sight while the body scrolls. */
  footer?: ComponentChildren;
  wide?: boolean;
  /** For a sheet that holds work in progress: only its close button or Escape dismisses it. */
  insistent?: boolean;
  class?: string;
}

/** A modal sheet, open for as long as it is rendered. */
export function Sheet({
  title,
  onClose,
  onBack = onClose,
  children,
  footer,
  wide,
  insistent,
  class: extra,
}: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useBack("sheet", onBack);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the click is on the backdrop, and Escape does the same
    <dialog
      ref={dialog}
      class={classes("sheet", wide && "sheet-wide", extra)}
      aria-labelledby={titleId}
      onCancel={(event) => {
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onBack();
      }}
      // A browser closes it anyway at a second Back with no tap between, though it may still be wanted.
      onClose={() => dialog.current?.isConnected && !dialog.current.open && dialog.current.showModal()}
      onClick={(event) => event.target === dialog.current && !insistent && onClose()}
    >
      <div class="sheet-head">
        {/* Focus starts on the title, so that no keyboard pops up and no button looks chosen. */}
        <h2 id={titleId} tabIndex={-1} autofocus>
          {title}
        </h2>
        <Button tone="quiet" icon={X} label="Close" onClick={onClose} />
      </div>
      <Blockers />
      <div class="sheet-body stack">{children}</div>
      {footer && <div class="sheet-foot row">{footer}</div>}
      <RefusalToast />
    </dialog>
  );
}
