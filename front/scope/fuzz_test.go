package scope

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quince/front/source"
	"quince/front/syntax"
)

// Any text is a program, or has an error at a place inside it.
func FuzzSource(f *testing.F) {
	for i, text := range []string{
		"import a, { type B } from 'a'; export default class C<T> extends a implements B { static #x?: T = 1; constructor(public y) { super() } }",
		"label: for await (using x of y) { try { throw `a${/[/]/v}` } catch ({ z = 1n, ...r }) { continue label } finally {} }",
		"enum E { a = 1 << 2, b } namespace N.M { export const k = <const>[E.a!, f<T>(x) satisfies U] }",
		"with (o) { function* g(a = async (b) => await b, [c, , d] = arguments) { yield* new.target?.[0] ?? 0x1_f } }",
	} {
		f.Add(text, uint8(i+3))
	}
	f.Fuzz(func(t *testing.T, text string, mode uint8) {
		file := &source.File{Path: "fuzz", Text: strings.ToValidUTF8(text, "?")}
		program, err := syntax.Parse(file, syntax.Options{Goal: syntax.Goal(mode % 3), TypeScript: mode&4 != 0})
		if err == nil {
			_, err = Analyze(program)
		}
		if err != nil {
			var located *source.Error
			require.ErrorAs(t, err, &located)
			require.LessOrEqual(t, int(located.Pos), len(file.Text))
			require.Contains(t, err.Error(), "fuzz:")
		}
	})
}
