import { Icon } from "../parts/icon.tsx";

interface Props {
  readonly zoom: number;
  readonly most: number;
  onZoom(factor: number): void;
}

export function Zoom({ zoom, most, onZoom }: Props) {
  return (
    <div class="zoom">
      <button
        type="button"
        class="quiet square"
        aria-label="Zoom out"
        disabled={zoom === 1}
        onClick={() => onZoom(0.5)}
      >
        <Icon name="minus" />
      </button>
      <button
        type="button"
        class="quiet square"
        aria-label="Zoom in"
        disabled={zoom >= most}
        onClick={() => onZoom(2)}
      >
        <Icon name="plus" />
      </button>
      {zoom > 1 && <span class="aside">{zoom}×</span>}
    </div>
  );
}
