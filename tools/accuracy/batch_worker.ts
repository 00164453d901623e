import { batchOf, type BatchRequest } from "./batch.ts";

const scope = self as unknown as Worker;
scope.onmessage = ({ data }: MessageEvent<BatchRequest>) => scope.postMessage(batchOf(data));
