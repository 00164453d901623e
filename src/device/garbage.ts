// A pipeline cannot be destroyed. It is freed only by a full garbage collection, which its few bytes
// of JavaScript never bring on, though it holds about a megabyte in the driver.

const PIPELINES_BETWEEN_COLLECTIONS = 32;
/** V8 starts a full collection once memory outside its heap has grown by half of this. */
const PRESSURE_BYTES = 2 ** 27;

let abandoned = 0;

/** Notes a pipeline or shader module that nothing will use again. */
export function abandonPipeline(): void {
  if (++abandoned % PIPELINES_BETWEEN_COLLECTIONS !== 0) return;
  try {
    // Never touched, so it takes address space and no memory.
    new ArrayBuffer(PRESSURE_BYTES);
  } catch {
    // An allocation that fails has been through a collection too.
  }
}
