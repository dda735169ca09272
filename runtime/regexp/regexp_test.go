package regexp

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/test/nodeeval"
)

// units reads ‹ and › as the two halves of 😀, so that tests can hold lone surrogates.
func units(text string) []uint16 {
	result := utf16.Encode([]rune(text))
	for i, c := range result {
		if c == '‹' || c == '›' {
			result[i] = []uint16{0xD83D, 0xDE00}[c-'‹']
		}
	}
	return result
}

func mustCompile(t testing.TB, pattern, letters string) Program {
	flags, ok := ParseFlags([]byte(letters))
	require.True(t, ok)
	program, problem := Compile(units(pattern), flags)
	require.Empty(t, problem)
	return program
}

func find[T byte | uint16](m *Matcher, p Program, subject []T, start int) string {
	if !Exec(m, p, subject, start, p.Flags()&Sticky != 0) {
		return "null"
	}
	return fmt.Sprint(m.Captures[:2*p.Groups()])
}

type example struct {
	Pattern, Flags string
	Subjects       []string
}

// outcome is the problem with a pattern, or else its match in each subject.
func (e example) outcome(t *testing.T, m *Matcher) string {
	flags, _ := ParseFlags([]byte(e.Flags))
	program, result := Compile(units(e.Pattern), flags)
	require.Equal(t, result, Check(units(e.Pattern), flags))
	for i := 0; program != nil && i < len(e.Subjects); i++ {
		subject := units("-" + e.Subjects[i])[1-i%2:]
		found := find(m, program, subject, i%2)
		if narrow := []byte(e.Subjects[i]); i%2 == 0 && len(narrow) == len(subject) {
			require.Equal(t, found, find(m, program, narrow, 0), e)
		}
		result += found + ";"
	}
	return result
}

func compareWithNode(t *testing.T, examples []example) {
	want := nodeeval.Map[string](t, `({ Pattern, Flags, Subjects }) => {
		const halves = s => s.replaceAll("‹", "\ud83d").replaceAll("›", "\ude00");
		try { var re = RegExp(halves(Pattern), Flags + "dg") } catch (e) { return e.message.split(": ").at(-1) }
		return Subjects.map((s, i) => {
			re.lastIndex = i % 2;
			const match = re.exec((i % 2 ? "-" : "") + halves(s));
			return match ? "[" + Array.from(match.indices, span => span ?? [-1, -1]).flat().join(" ") + "];" : "null;";
		}).join("");
	}`, examples)
	var m Matcher
	var wrong []string
	for i, e := range examples {
		if got := e.outcome(t, &m); got != want[i] {
			wrong = append(wrong, fmt.Sprintf("/%s/%s on %q\n got %s\nwant %s", e.Pattern, e.Flags, e.Subjects, got, want[i]))
		}
	}
	slices.SortFunc(wrong, func(a, b string) int { return strings.Index(a, " on ") - strings.Index(b, " on ") })
	if len(wrong) > 0 {
		t.Errorf("%d differ:\n%s", len(wrong), strings.Join(wrong[:min(len(wrong), 12)], "\n"))
	}
}

type generator struct{ *rand.Rand }

func (g generator) pick(list string) string {
	choices := strings.Split(list, " ")
	return choices[g.IntN(len(choices))]
}

func (g generator) some(list string, most int) (text string) {
	for range g.IntN(most + 1) {
		text += g.pick(list)
	}
	return text
}

func (g generator) pattern(atoms, groups string, depth int) (text string) {
	for range 1 + g.IntN(4) {
		term := g.pick(atoms)
		if depth > 0 && g.IntN(3) == 0 {
			term = g.pick(groups) + g.pattern(atoms, groups, depth-1) + ")"
		}
		if g.IntN(5) < 2 && !slices.Contains([]string{"^", "$", "|", `\b`, `\B`}, term) && !strings.HasPrefix(term, "(?<") {
			term += g.pick("* + ? * + ? {2} {0,2} {1,3} {2,} {0}") + g.pick("?  ")
		}
		text += term
	}
	return text
}

func compareRandom(t *testing.T, flags, letters string, pattern func(generator) string) {
	count := 8000
	if n, err := strconv.Atoi(os.Getenv("QUINCE_SAMPLES")); err == nil {
		count = n
	}
	g := generator{rand.New(rand.NewPCG(1, 2))}
	examples := make([]example, count)
	for i := range examples {
		examples[i] = example{pattern(g), g.pick(flags), []string{g.some(letters, 4), g.some(letters, 7), g.some(letters, 12), g.some(letters, 12)}}
	}
	compareWithNode(t, examples)
}

const groups = "( ( ( (?: (?: (?= (?! (?<= (?<!"

func TestControlFlowAgreesWithNode(t *testing.T) {
	compareRandom(t, "   i m s y u", "a a a b b c A - \n", func(g generator) string {
		return g.pattern(`a a b b c ab abc . [ab] [^a] \w \W | | | ^ $ \b \B \1 \2`, groups, 3)
	})
}

func TestLoopsOverAlternativesAgreeWithNode(t *testing.T) {
	compareRandom(t, " m u", "a a b b c - \n", func(g generator) string {
		const terms = `a b c [ab] [^a] ab ba b? (b) (?=a) (?!b) \b \B $ \1 c+`
		return g.pick(`^ \b \b (.) `) + "(?:" + g.pick(terms) + "|" + g.pick(terms) + ")" + g.pick("* + *? +? {2,}") + g.some(terms, 2)
	})
}

func TestUnicodeAgreesWithNode(t *testing.T) {
	compareRandom(t, "u iu v iv  i su uy", "a k K K s ſ é É σ ς Σ 😀 😁 𐐀 𐐨 ‹ › ß ẞ", func(g generator) string {
		return g.pattern(`a k S ſ é ς ß 😀 𐐨 ‹ › . . [^k] [a-z] [^😀] [😀é] \w \W \S \p{Lu} \P{Ll} [^\P{Lu}] \p{sc=Grek} | | $`, "( (?: (?= (?<=", 2)
	})
}

func TestSetsAgreeWithNode(t *testing.T) {
	compareRandom(t, "v", "a b c ab 1 👍 👍🏽 🇫🇷", func(g generator) string {
		const operands = `a b [a-c] [^a] \d \w \q{ab|a|abc} \q{} \q{bc|c} [\q{ab}b] \p{RGI_Emoji_Flag_Sequence} \q{👍🏽|👍}`
		class := "[" + g.pick("^    ") + g.pick(operands) + g.pick("-- && ") + g.pick(operands) + "]"
		return fmt.Sprintf(g.pick("%s %s+ %sc (?<=(%s))$"), class)
	})
}

func TestSyntaxAgreesWithNode(t *testing.T) {
	const pieces = `( ( ) ) [ [ ] ] [^ { } {1} {2,1} {1, (? (?: (?= (?<! (?<a> (?<a> (?<b (?<𝒜> (?i: (?-i: (?i- (?m \k \k<a> < > : - - -- && & ! | * + ? ^ $ ` +
		`\ \c \x \x4 \u \u{ \u0061 \u{61} \p \p{L} \P{Emoji_Keycap_Sequence} \p{sc= \q \q{ \d \b \B \- \0 \1 \8 \37 a b z 0 1 _ /`
	compareRandom(t, " u v", `a b z 0 1 - \ c k { A`, func(g generator) string { return g.some(pieces, 7) })
}

func TestExamplesAgreeWithNode(t *testing.T) {
	compareWithNode(t, []example{
		{`(?:(?<a>x)|(?<a>y))+\k<a>`, "", []string{"xyy", "yxx", "xy"}},
		{`(?i:a(?-i:b)c)(?s:.)(?m:^d$)`, "", []string{"AbC\nd\n", "ABC\nd"}},
		{`(.+)\1`, "iu", []string{"sſ", "𐐀𐐨", "‹😀"}},
		{`(?<=\1(..))$`, "i", []string{"abAB", "σaΣA"}},
		{`\bſ\B`, "iu", []string{"sK", "ſ-"}},
		{`^\p{RGI_Emoji}+$`, "v", []string{"👨‍👩‍👧1️⃣🇫🇷", "a"}},
		{`[\q{AB|c}--\q{ab}]`, "iv", []string{"ab", "c"}},
		{`^\s+$`, "", []string{"\t\v\f \u00a0\u1680\u2000\u200a\u2029\u202f\u205f\u3000\ufeff", "", "\u200b"}},
		{`(?:){1000000000}a{3000000000}`, "", []string{"aaa"}},
		{strings.Repeat("()", MaxGroups+1), "", []string{}},
	})
}

func TestLongSubjects(t *testing.T) {
	var m Matcher
	subject := []byte(strings.Repeat("ab", 500000))
	assert.Equal(t, "[0 1000000 999999 1000000]", find(&m, mustCompile(t, `^(a|b|cd)*$`, ""), subject, 0))
	assert.Equal(t, "null", find(&m, mustCompile(t, `\w+@`, ""), subject, 0))
}

func TestDepthLimit(t *testing.T) {
	nested := func(depth int) []byte { return []byte(strings.Repeat("(", depth) + strings.Repeat(")", depth)) }
	assert.Empty(t, Check(nested(MaxDepth), 0))
	assert.Equal(t, "Regular expression too large", Check(nested(100*MaxDepth), 0))
	assert.Equal(t, "Regular expression too large", Check([]byte(strings.Repeat("[", 100*MaxDepth)), UnicodeSets))
}

func TestNamesAndFlags(t *testing.T) {
	p := mustCompile(t, `()(?<a𝒜>.)`, "yd")
	group, name := p.Name(0)
	assert.Equal(t, []any{1, 2, []uint32{'a', 0xD835, 0xDC9C}, HasIndices | Sticky}, []any{p.Names(), group, name, p.Flags()})
	for _, letters := range []string{"gg", "uv", "x"} {
		_, ok := ParseFlags([]byte(letters))
		assert.False(t, ok, letters)
	}
}

func BenchmarkFindAll(b *testing.B) {
	subject := []byte(strings.Repeat(`The quick brown fox wrote to dog@example.com on 2024-01-15 that "all is \"well\"" at http://example.org/a?b=1.`+"\n", 1000))
	for _, pattern := range []string{`example`, `\w+`, `[\w.]+@[\w.]+`, `(\d{4})-(\d\d)-(\d\d)`, `"(?:[^"\\]|\\.)*"`, `fox|dog|well|that`, `\b[a-z]+?e\b`, `.*org`} {
		b.Run(pattern, func(b *testing.B) {
			var m Matcher
			program := mustCompile(b, pattern, "")
			for b.Loop() {
				for at := 0; Exec(&m, program, subject, at, false); {
					at = int(m.Captures[1])
				}
			}
		})
	}
}
