import { useLayoutEffect, useRef } from "preact/hooks";
import { KEYS, showsKeys } from "../keys.ts";
import { Icon } from "./icon.tsx";

export function KeyList() {
  const dialog = useRef<HTMLDialogElement>(null);
  const open = showsKeys.value;
  useLayoutEffect(() => {
    if (open) dialog.current?.showModal();
    else dialog.current?.close();
  }, [open]);
  const close = () => {
    showsKeys.value = false;
  };
  return (
    <dialog ref={dialog} class="key-list" aria-label="Keys" onClose={close}>
      <div class="heading">
        <h2>Keys</h2>
        <button type="button" class="quiet square" aria-label="Close" onClick={close}>
          <Icon name="cross" />
        </button>
      </div>
      <dl>
        {KEYS.map(([keys, action]) => (
          <div key={action}>
            <dt>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
    </dialog>
  );
}
