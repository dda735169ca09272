package syntax

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/front/source"
)

// The grammar's tables are in front/scope, since some early errors need both packages.

func parseExpression(t *testing.T, text string) Expr {
	program, err := Parse(&source.File{Text: "0," + text}, Options{TypeScript: true})
	require.NoError(t, err)
	return program.Body.Body[0].(*ExprStmt).Expr.(*Sequence).Exprs[1]
}

func TestKeywordHashIsPerfect(t *testing.T) {
	for word := tIdent + 1; word < tokenCount; word++ {
		assert.Equal(t, word, keyword(tokenText[word]))
	}
}

func TestNumbers(t *testing.T) {
	for text, want := range map[string]float64{
		"0": 0, "1_000": 1000, "0XfF": 255, "0o17": 15, "0b11": 3, "017": 15, "019": 19, "08.5": 8.5, ".5": .5, "5.": 5, "5.e1": 50,
		"9007199254740993": 1 << 53, "0x20000000000003": 1<<53 + 4, "1e400": math.Inf(1), "5e-324": 5e-324,
	} {
		assert.Equal(t, want, parseExpression(t, text).(*Number).Value, text)
	}
	assert.Equal(t, "18446744073709551616", parseExpression(t, "0x1_0000_0000_0000_0000n").(*BigInt).Value.String())
}

func TestStringsAreWTF8(t *testing.T) {
	for text, want := range map[string]string{
		`'\n\x41\u00e9\u{1F600}\q\0'`: "\nAé😀q\x00", `"\ud83d\ude00"`: "😀", `"\ud83d\u{de00}"`: "😀", `"\ud83dx\ude00"`: "\xed\xa0\xbdx\xed\xb8\x80",
		`"\101\400\8\xff"`: "A 08ÿ", "'a\\\r\nb\\\u2028c\u2029'": "abc\u2029", "'\\\n'": "",
	} {
		assert.Equal(t, want, parseExpression(t, text).(*String).Value, text)
	}
}

func TestTemplatesAreCookedAndRaw(t *testing.T) {
	parts := parseExpression(t, "t`a\r\n\\n\r${1}\\u{${2}\\``").(*Template).Parts
	assert.Equal(t, TemplatePart{Cooked: "a\n\n\n", Raw: "a\n\\n\n"}, parts[0])
	assert.True(t, parts[1].Invalid)
	assert.Equal(t, `\u{`, parts[1].Raw)
	assert.Equal(t, TemplatePart{Cooked: "`", Raw: "\\`"}, parts[2])
}

func TestFunctionsKnowTheirNamesAndText(t *testing.T) {
	for text, want := range map[string]string{
		"a = () => {}": "a", "a ??= (function () {})": "a", "(a) = () => {}": "", "a += () => {}": "",
		"a.b = () => {}": "", "a = function b() {}": "b",
	} {
		assert.Equal(t, want, parseExpression(t, text).(*Assign).Value.(*Function).Name, text)
	}
	const text = "{ get a() {}, async *1e21() { }, b: async x => (x), __proto__: () => {} }"
	var names, sources []string
	for _, property := range parseExpression(t, text).(*Object).Properties {
		f := property.Value.(*Function)
		names, sources = append(names, f.Name), append(sources, text[f.Start-2:f.End-2])
	}
	assert.Equal(t, []string{"get a", "1e+21", "b", ""}, names)
	assert.Equal(t, []string{"get a() {}", "async *1e21() { }", "async x => (x)", "() => {}"}, sources)
}

// The marks are where Node's stack traces point.
func TestCallPositions(t *testing.T) {
	for _, marked := range []string{"‸f()", "a.‸b()", "a[b]‸()", "(f)‸()", "f()‸()", "a.catch‸()"} {
		call := parseExpression(t, strings.Replace(marked, "‸", "", 1)).(*Call)
		assert.EqualValues(t, strings.Index(marked, "‸"), call.At-2, marked)
	}
}

func TestHints(t *testing.T) {
	numbers := &Hint{Kind: HintArray, Elem: numberHint}
	for text, want := range map[string]*Hint{
		"number": numberHint, "-1 | 0 | 1": numberHint, "'a' | `b`": stringHint, "(boolean)": booleanHint, "bigint": bigIntHint,
		"readonly number[]": numbers, "Array<number>": numbers, "number[][]": {Kind: HintArray, Elem: numbers},
		"Int32Array<ArrayBuffer>": {Kind: HintNamed, Name: "Int32Array"},
		"number | undefined":      otherHint, "keyof A": otherHint, "() => number": otherHint, "A[number]": otherHint,
	} {
		f := parseExpression(t, "function (a: "+text+"): "+text+" {}").(*Function)
		assert.Equal(t, want, f.Params[0].Hint, text)
		assert.Equal(t, want, f.Result, text)
	}
}
