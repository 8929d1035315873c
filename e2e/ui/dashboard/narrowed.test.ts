import { expect, test } from "../support/fixtures";

const [user, password] = ["narrowed-viewer", "a password for a viewer"];

/** Of the links that differ only in a message's offset or in their query, one is enough. */
const kindOf = (href: string) => href.replace(/\?.*/, "").replace(/\/\d+\/\d+$/, "/0/0");

test("no link leads a narrowed viewer to a denial or to a hidden name", async ({ app, kafka, page }) => {
  const { api, url } = app.osprey;
  for (const name of ["narrow-own", "narrow-hidden"]) {
    await kafka.createTopic(name);
    await kafka.produce(name, 3);
    await kafka.admin.setOffsets({ groupId: name, topic: name, partitions: [{ partition: 0, offset: "1" }] });
  }
  await app.openWhenSampled("groups", "narrow-hidden");
  const grants = [{ role: "viewer", content: true, topics: "narrow-own", groups: "narrow-own" }];
  await api.users.create({ user, password, grants });
  await page.goto("about:blank");
  await page.request.post(`${url}/api/v1/auth/sign-in`, { data: { username: user, password } });

  const paths = new Set([`/clusters/${app.cluster}`]);
  for (const path of paths) {
    await app.open(path);
    expect(await page.content(), path).not.toContain("narrow-hidden");
    const links = page.locator('a[href^="/"]:not([href^="/api/"])');
    for (const href of await links.evaluateAll((all) => all.map((link) => link.getAttribute("href"))))
      paths.add(kindOf(href));
  }

  expect([...paths].join()).toMatch(/topics\/narrow-own\/messages/);
  expect((await api.audit.list({ search: user, result: "denied" })).items).toEqual([]);
  await app.open("groups/narrow-own");
  await expect(app.button("Delete group")).toHaveAttribute("title", "This needs the operator role.");
  await page.goto("about:blank");
  await api.users.delete({ user });
});
