// Questions to the server over HTTP.

const TYPING_MS = 120;
const USUAL_RETRY_SECONDS = 3;
const CHECK_EVERY_MS = 8000;
const SILENCE_MS = 7000;
const TRY_LATER = {
  429: "Too many questions have come from your address.",
  503: "The server is busy.",
};
const FAILED = "The server failed at this question. Its log has the cause.";

/** A refusal. It has `retrySeconds` if the same question may be answered later. */
export class Problem extends Error {
  constructor({ detail, field, control, label, retrySeconds }) {
    super(detail);
    this.field = field;
    this.control = control;
    this.label = label;
    this.retrySeconds = retrySeconds;
  }
}

const noAnswer = () =>
  new Problem({ detail: "The server is not answering.", retrySeconds: USUAL_RETRY_SECONDS });

/** An answer may take long to work out, so only a silent /healthz shows that the network is gone. */
function watchNetwork() {
  const lost = new AbortController();
  const check = () =>
    fetch("/healthz", { signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => lost.abort());
  const timer = setInterval(check, CHECK_EVERY_MS);
  return { signal: lost.signal, stop: () => clearInterval(timer) };
}

/** `read` takes the answer from a response that is no refusal. */
export const get = (address, signal, read) => request(address, {}, signal, read);

/** For fields that may be too long for an address. */
export const post = (path, fields, signal, read) =>
  request(path, { method: "POST", body: JSON.stringify(fields) }, signal, read);

async function request(address, options, signal, read = (response) => response.json()) {
  const network = watchNetwork();
  try {
    const either = AbortSignal.any([network.signal, signal].filter(Boolean));
    const response = await fetch(address, { ...options, signal: either });
    if (response.ok) return await read(response);
    if (response.status === 500) throw new Problem({ detail: FAILED });
    if (!(response.status in TRY_LATER)) throw new Problem(await response.json());
    const retrySeconds = Number(response.headers.get("Retry-After")) || USUAL_RETRY_SECONDS;
    throw new Problem({ detail: TRY_LATER[response.status], retrySeconds });
  } catch (error) {
    throw error instanceof Problem || signal?.aborted ? error : noAnswer();
  } finally {
    network.stop();
  }
}

/** Commas and colons are left as they are, so that people can read it. */
export const query = (fields) =>
  new URLSearchParams(fields).toString().replaceAll("%2C", ",").replaceAll("%3A", ":");

/**
 * Runs `work` once typing pauses. A newer call abandons the older, so answers never cross, and
 * so does the result's `cancel`. Work that may succeed later is tried again when the server says.
 */
export function latest(work, refused) {
  let controller, timer;
  function cancel() {
    controller?.abort();
    clearTimeout(timer);
  }
  function start(...given) {
    cancel();
    const { signal } = (controller = new AbortController());
    const run = () => work(signal, ...given).catch(fail);
    function fail(error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      if (error.retrySeconds) {
        error.message += ` Trying again in ${error.retrySeconds} s…`;
        timer = setTimeout(run, 1000 * error.retrySeconds);
      }
      refused(error);
    }
    timer = setTimeout(run, TYPING_MS);
  }
  return Object.assign(start, { cancel });
}
