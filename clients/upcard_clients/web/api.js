/** The server's refusal, in its words. */
export class Problem extends Error {
  constructor({ detail, field }) {
    super(detail);
    this.field = field;
  }
}

export async function get(address, signal) {
  let response, answer;
  try {
    response = await fetch(address, { signal });
    answer = await response.json();
  } catch (error) {
    throw signal?.aborted ? error : new Problem({ detail: "The server is not answering." });
  }
  if (!response.ok) throw new Problem(answer);
  return answer;
}

/** Commas and colons are left as they are, so that people can read it. */
export const query = (fields) =>
  new URLSearchParams(fields).toString().replaceAll("%2C", ",").replaceAll("%3A", ":");

const TYPING_MS = 120;

/** Runs `work` once typing pauses. A newer call abandons the older, so answers never cross. */
export function latest(work, refused) {
  let controller, timer;
  return (...given) => {
    controller?.abort();
    clearTimeout(timer);
    const { signal } = (controller = new AbortController());
    const fail = (error) => {
      if (error instanceof Problem) refused(error);
      else if (!signal.aborted) throw error;
    };
    timer = setTimeout(() => work(signal, ...given).catch(fail), TYPING_MS);
  };
}
