export function About() {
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
      <a class="button" href="licences.txt" target="_blank" rel="noopener">
        Licence notices
      </a>
    </section>
  );
}
