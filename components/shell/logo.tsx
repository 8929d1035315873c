export function Logo({ size }: { size: number }) {
  // biome-ignore lint/performance/noImgElement: a 200-byte SVG gains nothing from the image optimiser.
  return <img src="/icon.svg" alt="" width={size} height={size} className="shrink-0" />;
}
