// Where a site may keep no data, even naming its storage throws. Each then gets a stand-in, which
// lasts until the page is closed. This must run before any module that uses them.

function standIn() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, String(value)),
    removeItem: (key) => void items.delete(key),
  };
}

for (const name of ["localStorage", "sessionStorage"]) {
  try {
    window[name].getItem("");
  } catch {
    Object.defineProperty(window, name, { value: standIn() });
  }
}
