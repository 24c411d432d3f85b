/** Makes `link` save this text. With no text, it does nothing. */
export function offerDownload(link, name, text) {
  URL.revokeObjectURL(link.href);
  link.ariaDisabled = text === undefined ? "true" : null;
  if (text === undefined) return link.removeAttribute("href");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
}
