/**
 * Gives a sentence that says how it went.
 * @param {HTMLInputElement | HTMLTextAreaElement} link
 */
export async function copyFrom(
  link,
  done = gettext("The link is copied."),
  failed = gettext("Copy the selected link."),
) {
  link.select();
  // On plain http there is no navigator.clipboard, and a browser may also refuse it.
  const copied = await Promise.resolve()
    .then(() => navigator.clipboard.writeText(link.value))
    .then(
      () => true,
      () => document.execCommand("copy"),
    );
  return copied ? done : failed;
}
