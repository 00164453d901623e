/** TypeScript or Markdown, as `deno fmt` lays it out in this project. */
export async function formatted(text: string, kind: "ts" | "md" = "ts"): Promise<string> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["fmt", "--ext", kind, "-"],
    cwd: new URL("..", import.meta.url),
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  await new Blob([text]).stream().pipeTo(child.stdin);
  const { success, stdout } = await child.output();
  if (!success) throw new Error("deno fmt refused a generated file");
  return new TextDecoder().decode(stdout);
}
