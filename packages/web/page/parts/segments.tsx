interface Props<Key> {
  readonly label: string;
  readonly choices: readonly { readonly key: Key; readonly name: string }[];
  readonly chosen: Key;
  onChoose(key: Key): void;
}

/** A row of buttons, of which one is pressed. */
export function Segments<Key>({ label, choices, chosen, onChoose }: Props<Key>) {
  return (
    <fieldset class="segments" aria-label={label}>
      {choices.map(({ key, name }) => (
        <button
          key={name}
          type="button"
          aria-pressed={key === chosen}
          onClick={() => onChoose(key)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
