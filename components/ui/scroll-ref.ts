/** A ref that makes a box a tab stop while it overflows, so that the arrow keys can scroll it. */
export function focusableWhenOverflowing(box: HTMLElement | null) {
  if (!box) return;
  const observer = new ResizeObserver(() => {
    if (box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  });
  for (const element of [box, ...box.children]) observer.observe(element);
  return () => observer.disconnect();
}

/** A ref that brings a tab into view. Unlike scrollIntoView, it moves neither the page nor the tab order's start. */
export function centreInRow(tab: HTMLElement | null) {
  const row = tab?.parentElement;
  if (row) row.scrollLeft = tab.offsetLeft - row.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
}
