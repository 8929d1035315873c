import { expect, type Locator, type Page } from "@playwright/test";
import type { Osprey } from "@/e2e/support/osprey";

const exactly = (text: string) => ({ name: text, exact: true });

/** Finds things on Osprey's pages as a user does: by their role and their words. */
export class Dashboard {
  constructor(
    readonly page: Page,
    readonly osprey: Osprey,
    readonly cluster: string,
  ) {}

  /** Without the form, for tests that are about something else. */
  async signIn(username = "admin", password = this.osprey.password) {
    const { url } = this.osprey;
    const response = await this.page.request.post(`${url}/api/v1/auth/sign-in`, {
      data: { username, password },
      headers: { origin: url },
    });
    await expect(response).toBeOK();
    return this;
  }

  async fillSignIn(password = this.osprey.password) {
    await this.field("User name").fill("admin");
    await this.field("Password").fill(password);
    await this.button("Sign in").click();
  }

  /** Opens a page of the cluster, or with a leading slash any page, and waits until it takes input. */
  async open(path = "") {
    await this.page.goto(
      this.osprey.url + (path.startsWith("/") ? path : `/clusters/${this.cluster}/${path}`),
    );
    await this.ready();
  }

  async ready() {
    await this.page.locator("html[data-hydrated]").waitFor({ state: "attached" });
  }

  /** Opens a topic's or a group's page, once a sample has seen it. */
  async openWhenSampled(list: "topics" | "groups", name: string, rest = "") {
    const { api } = this.osprey;
    const names = async () =>
      (await api[list].list({ cluster: this.cluster, search: name })).items.map((item) => item.name);
    await expect.poll(names).toContain(name);
    await this.open(`${list}/${encodeURIComponent(name)}${rest}`);
  }

  get dialog() {
    return this.page.getByRole("dialog");
  }

  /** Inside the open dialog, if there is one: it hides the rest of the page from roles. */
  button(name: string) {
    return this.page.getByRole("button", exactly(name));
  }

  link(name: string) {
    return this.page.getByRole("link", exactly(name));
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true }).and(this.page.locator("input, select"));
  }

  card(title: string) {
    return this.page.getByRole("region", exactly(title));
  }

  /** The figure under a label in the row of headline figures. */
  stat(label: string) {
    return this.page.locator(`dt:text-is("${label}") + dd`);
  }

  row(name: string) {
    return this.page.getByRole("row").filter({ has: this.page.getByText(name, { exact: true }) });
  }

  toast(text: string | RegExp) {
    return this.page.getByRole("region", { name: /Notifications/ }).getByText(text);
  }

  /** Picks an item from the menu whose button starts with these words. */
  async choose(menu: string, item: string) {
    await this.page.getByRole("button", { name: new RegExp(`^${menu}`) }).click();
    await this.page.getByRole("menu").getByText(item, { exact: true }).click();
  }

  /** Opens the command palette, and types into it. */
  async jump(text: string) {
    await this.page.keyboard.press("ControlOrMeta+k");
    await expect(this.dialog.getByRole("combobox")).toBeFocused();
    await this.page.keyboard.type(text);
  }

  /** Types the name that a destructive dialog asks for, having seen that it does not go ahead without. */
  async confirm(name: string, action: string) {
    await expect(this.button(action)).toBeDisabled();
    await this.field(`Type ${name} to confirm`).fill(name);
    await this.button(action).click();
  }

  /** The texts in one column of a table, found by its header. */
  async column(table: Locator, header: string) {
    const headers = await table.locator("th").allTextContents();
    return table.locator(`tbody td:nth-child(${headers.indexOf(header) + 1})`).allTextContents();
  }
}
