/** Has the browser download an address, and stay on the page. */
export function saveFrom(href: string, download = ""): void {
  Object.assign(document.createElement("a"), { href, download }).click();
}
