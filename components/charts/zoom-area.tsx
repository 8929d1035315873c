import { type PointerEvent, type ReactNode, useState } from "react";
import { PLOT_INSET } from "./chart-spec";

/** A shorter drag is a click. */
const LEAST_DRAG_PX = 8;
const LEAST_SPAN_MS = 30_000;

interface ZoomAreaProps {
  from: number;
  to: number;
  onZoom: (from: number, to: number) => void;
  children: ReactNode;
}

/** Drag across the plot to zoom. Outside the chart library, so that a drag does not redraw the lines. */
export function ZoomArea({ from, to, onZoom, children }: ZoomAreaProps) {
  const [drag, setDrag] = useState<{ start: number; end: number }>();

  function locate({ currentTarget, clientX }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const x = Math.min(Math.max(clientX - left, PLOT_INSET.left), width - PLOT_INSET.right);
    return { x, plotWidth: width - PLOT_INSET.left - PLOT_INSET.right };
  }

  function finish(event: PointerEvent) {
    setDrag(undefined);
    const { x, plotWidth } = locate(event);
    if (!drag || Math.abs(x - drag.start) < LEAST_DRAG_PX) return;
    const timeAt = (position: number) =>
      Math.round(from + ((position - PLOT_INSET.left) / plotWidth) * (to - from));
    const end = timeAt(Math.max(x, drag.start));
    onZoom(Math.min(timeAt(Math.min(x, drag.start)), end - LEAST_SPAN_MS), end);
  }

  return (
    <div
      className="cursor-crosshair touch-pan-y select-none"
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ start: locate(event).x, end: locate(event).x });
      }}
      onPointerMove={(event) => drag && setDrag({ ...drag, end: locate(event).x })}
      onPointerUp={finish}
      onPointerCancel={() => setDrag(undefined)}
    >
      {children}
      {drag && (
        <div
          className="absolute top-3 bottom-6.5 border-accent/60 border-x bg-accent/10"
          style={{ left: Math.min(drag.start, drag.end), width: Math.abs(drag.end - drag.start) }}
        />
      )}
    </div>
  );
}
