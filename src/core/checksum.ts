/** FNV-1a of `lines`, in hexadecimal. It shows damage to saved data, not tampering. */
export function checksumOf(lines: readonly unknown[]): string {
  const text = lines.join("\n");
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
