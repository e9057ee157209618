import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Sheet } from "../../ui/Sheet";

const UNAVAILABLE = "The notices could not be fetched. They are in licences.txt, beside this page.";

export function About() {
  // In a sheet, since a Home Screen app has no way back from another page.
  const [licences, setLicences] = useState<string | null>(null);
  const showLicences = async () => {
    const response = await fetch("licences.txt").catch(() => null);
    setLicences(response?.ok ? await response.text() : UNAVAILABLE);
  };
  return (
    <section class="panel stack" aria-label="About">
      <h2>About</h2>
      <p>
        The three tries, thresholds and complex tests come from Raven Crowking’s post “S is for Skill Use”
        (2011), and tense moments from Zak Sabbath’s “Tense Moments” (2012). Where they are silent, Close Call
        follows the d20 System Reference Document.
      </p>
      <p class="muted">
        The mechanics are theirs and the words are ours. Close Call is not affiliated with either author or
        with Wizards of the Coast. It has no accounts and sends nothing anywhere.
      </p>
      <Button onClick={showLicences}>Licence notices</Button>
      {licences && (
        <Sheet wide title="Licence notices" onClose={() => setLicences(null)}>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: so that the keyboard can scroll it */}
          <pre class="licences" tabIndex={0}>
            {licences}
          </pre>
        </Sheet>
      )}
    </section>
  );
}
