/** @returns {Promise<MediaStream | string>} The microphone, or a sentence on how to get it. */
export async function openMicrophone() {
  if (!isSecureContext) {
    return gettext(
      "Browsers allow the microphone only on https pages. Ask the host to start the site with “gomoku serve --lan --tls”, then open its https address.",
    );
  }
  if (!navigator.mediaDevices || !window.RTCPeerConnection) {
    return gettext(
      "This browser cannot make calls. Open the page in an up-to-date Chrome, Firefox or Safari.",
    );
  }
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: true });
  } catch (error) {
    const name = error instanceof Error ? error.name : "";
    if (name === "NotFoundError") return gettext("No microphone was found. Plug one in, then try again.");
    if (name === "NotReadableError" || name === "AbortError") {
      return gettext("The microphone could not be started. Close other apps that use it, then try again.");
    }
    return gettext(
      "The microphone is blocked. Allow it for this site, by the icon beside the address bar, then try again.",
    );
  }
}

/** @param {MediaStream | string | null} microphone */
export function closeMicrophone(microphone) {
  if (microphone instanceof MediaStream) for (const track of microphone.getTracks()) track.stop();
}
