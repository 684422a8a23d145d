// Watches and disturbs the software adapter.

/** A script for the page, after which the software adapter looks like hardware. */
export function passForHardware() {
  Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
}

/** Serves a worker that first runs `script`. */
export function inWorkers(script) {
  return ({ url }, response) =>
    url.endsWith("/worker.js") &&
    response.writeHead(200, { "content-type": "text/javascript" }).end(`import "./worker.js?real"; ${script}`);
}

/** Counts the compute passes that the page's newest worker sends to the GPU from now on, and the results it reads. */
export async function watchGpu(page) {
  const worker = page.workers().at(-1);
  await worker.evaluate(() => {
    self.gpuWork = { dispatchWorkgroups: 0, mapAsync: 0 };
    for (const [{ prototype }, name] of [[GPUComputePassEncoder, "dispatchWorkgroups"], [GPUBuffer, "mapAsync"]]) {
      const original = prototype[name];
      prototype[name] = function (...args) {
        self.gpuWork[name]++;
        return original.apply(this, args);
      };
    }
  });
  return () => worker.evaluate(() => self.gpuWork);
}
