"""The search box and its page. reader.py has the usage."""

import json
import shutil
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from reader import HTML, Keys, Reader, main

# Types each query into the box, and gives the addresses of its first three hits.
FIRST_HITS = """%s.map(query => {
    one('#search-box').value = query;
    one('#search-box').dispatchEvent(new Event('input'));
    return all('#results a').slice(0, 3).map(a => a.getAttribute('href').replace('.html', ''));
})"""


def read_queries(name: str) -> dict[str, set[str]]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    rows = [line.split(" | ") for line in lines if line and not line.startswith("#")]
    return {query: set(places.split()) for query, places in rows}


class Search(Reader):
    def search(self, query: str) -> None:
        self.driver.get(f"{(HTML / 'search.html').as_uri()}?{urlencode({'q': query})}")

    def first_hits(self, *queries: str) -> list[list[str]]:
        return list(self.js(FIRST_HITS % json.dumps(queries)))

    def assert_mostly_found(self, name: str, count: int, least: int) -> None:
        right = read_queries(name)
        self.assertEqual(len(right), count)
        self.search("")
        missed = [
            f"{query}: {hits}"
            for query, hits in zip(right, self.first_hits(*right), strict=True)
            if not right[query] & {*hits, *(hit.split("#")[0] for hit in hits)}
        ]
        print(f"{name}: {count - len(missed)} of {count} found", *missed, sep="\n  ")
        self.assertGreaterEqual(count - len(missed), least)

    def test_95_of_100_queries_have_a_right_page_in_the_first_three(self) -> None:
        self.assert_mostly_found("queries.txt", 100, 95)

    def test_questions_and_symptoms_are_answered_too(self) -> None:
        self.assert_mostly_found("more_queries.txt", 38, 35)

    def test_a_kernel_engineers_questions_lead_to_recipes(self) -> None:
        self.assert_mostly_found("kernel_queries.txt", 25, 25)

    def test_each_layout_is_found_in_the_atlas(self) -> None:
        self.assert_mostly_found("atlas_queries.txt", 20, 20)

    def test_a_hit_has_its_section_and_an_excerpt(self) -> None:
        self.search("funnel shift")
        self.assertEqual(self.find("#search-box").get_property("value"), "funnel shift")
        hit = "#results li:has(a[href='chapter-vector.html#vector-funnel'])"
        self.assertIn("Sixteen bytes", self.find(f"{hit} small").text)
        self.assertIn("funnel", self.js(f'all("{hit} p mark").map(m => m.textContent)'))

    def test_every_kind_of_page_is_searched(self) -> None:
        self.search("nibble")
        kinds = set(self.js("all('#results small').map(s => s.textContent.split(' ')[0])"))
        self.assertLessEqual({"Chapter", "Recipe", "Glossary", "Exercise", "API"}, kinds)

    def test_spelling_and_case_do_not_matter(self) -> None:
        self.search("")
        for words in (("quantise", "QUANTIZE"), ("colour", "color"), ("centre", "center")):
            british, american = self.first_hits(*words)
            self.assertTrue(british)
            self.assertEqual(british, american)
        for hits in self.first_hits("stocastic", "stochas"):
            self.assertIn("chapter-round#round-others", hits)

    def test_an_excerpt_gives_no_hint_away(self) -> None:
        self.open("exercise-histogram.html")
        hint = " ".join(self.js("one('details.hint > :not(summary)').textContent").split()[:8])
        self.search(hint)
        self.assertTrue(self.find_all("#results a[href^='exercise-histogram.html']"))
        self.assertNotIn(hint, self.find("#results").text)

    def test_any_query_is_only_text(self) -> None:
        markup = '<img src="absent.png"> title:a^b ~* +-'
        self.search(markup)
        self.assertIn(markup, self.find("#search-status").text)
        self.assertFalse(self.find_all(".contents img"))
        self.assertEqual(self.first_hits("", "the", "*", "zzqqzz", "z" * 5000), [[]] * 5)
        self.assertIn("Nothing was found", self.find("#search-status").text)
        self.first_hits("constructor __proto__ toString", "warp " * 500)
        self.first_hits("warp zzqqzz")
        self.assertIn("does not have “zzqqzz”", self.find("#search-status").text)

    def test_back_returns_to_what_was_typed(self) -> None:
        self.search("")
        self.type("bank conflict", Keys.ENTER, Keys.ENTER)
        self.wait_for(lambda: "search.html" not in self.driver.current_url)
        self.driver.back()
        self.wait_for(lambda: "bank conflict" in self.find("#search-status").text)

    def test_without_lunr_the_page_says_so(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            book = shutil.copytree(HTML, Path(folder) / "html")
            (book / "search/lunr.js").write_text("")
            self.driver.get(f"{(book / 'search.html').as_uri()}?q=warp")
            self.assertIn("libjs-lunr", self.find("#search-status").text)
            self.wait_for(lambda: self.find("#nav-tree #selected"))


if __name__ == "__main__":
    main()
