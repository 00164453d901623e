/** Writes `text` to a page of the docs, as `deno fmt` lays it out. */
export async function formatPage(page: URL, text: string): Promise<void> {
  Deno.writeTextFileSync(page, text);
  const args = ["fmt", "--quiet", `docs/${page.pathname.split("/").at(-1)}`];
  await new Deno.Command(Deno.execPath(), { args, cwd: new URL("..", page) }).output();
}
