package unicode

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/test/nodeeval"
)

func boundariesOf(has func(rune) bool) (set []rune) {
	for c := rune(0); c <= MaxRune+1; c++ {
		if (c <= MaxRune && has(c)) != (len(set)%2 == 1) {
			set = append(set, c)
		}
	}
	return set
}

func property(t *testing.T, name, value string) []rune {
	set, ok := Property([]byte(name), []byte(value))
	require.True(t, ok, value)
	return set
}

func TestPredicatesAgreeWithProperties(t *testing.T) {
	assert.Equal(t, property(t, "", "IDS"), boundariesOf(IsIDStart))
	assert.Equal(t, property(t, "", "ID_Continue"), boundariesOf(IsIDContinue))
	assert.Equal(t, property(t, "", "space"), boundariesOf(func(c rune) bool { return IsSpace(c) && c != 0xFEFF || c == 0x85 }))
	for c, want := range map[rune]int{'a': 1, '\n': 0, 0x301: 0, 0xAD: 1, '漢': 2, '😀': 2, 'ｱ': 1} {
		assert.Equal(t, want, Width(c), "%U", c)
	}
	assert.Equal(t, "kσß", string([]rune{Fold(0x212A), Fold('ς'), Fold('ẞ')}))
}

func TestPropertiesAgreeWithNodeAtTheirBoundaries(t *testing.T) {
	var inputs [][]any
	for entries := propertyEntries; len(entries) > 0; {
		var label string
		label, _, entries = readEntry(entries)
		for _, name := range map[byte][]string{'b': {""}, 'g': {"gc"}, 's': {"sc", "scx"}}[label[0]] {
			for value := range strings.SplitSeq(label[1:], ",") {
				inputs = append(inputs, []any{strings.TrimPrefix(name+"="+value, "="), property(t, name, value)})
			}
		}
	}
	agreed := nodeeval.Map[bool](t, `([name, set]) => {
		try { var re = RegExp("\\p{" + name + "}", "u") } catch { return false }
		const has = c => c >= 0 && c < 0x110000 && re.test(String.fromCodePoint(c));
		return set.every((c, i) => has(c - i % 2) && !has(c - 1 + i % 2));
	}`, inputs)
	for i := range inputs {
		assert.True(t, agreed[i], inputs[i][0])
	}
}

func TestStringPropertiesAgreeWithNode(t *testing.T) {
	members, _ := StringProperty([]byte("RGI_Emoji"))
	require.Len(t, members, 3953)
	assert.NotContains(t, nodeeval.Map[bool](t, `s => /^\p{RGI_Emoji}$/v.test(String.fromCodePoint(...s))`, members), false)
}

func TestConversionsAgreeWithNode(t *testing.T) {
	var inputs [][]uint16
	var marks, active []rune
	for c := rune(0); c < 0x30000; c++ {
		if c%64 == 0 {
			inputs = append(inputs, nil)
		}
		inputs[c/64] = AppendUTF16(inputs[c/64], c)
		if flags := runValue(normalRuns, c); flags&^decomposes != 0 {
			marks = append(marks, c)
		} else if flags != 0 {
			active = append(active, c)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	pools := [][]rune{marks, marks[:50], active, active[:500], []rune("ΣΣaoA .'ʰ𐐀가각\u1100\u1161\u11a8")}
	for range 10000 {
		var text []rune
		for range 6 {
			pool := pools[random.IntN(len(pools))]
			text = append(text, pool[random.IntN(len(pool))])
		}
		inputs = append(inputs, utf16.Encode(text))
	}
	want := nodeeval.Map[[][]uint16](t, `units => {
		const s = String.fromCharCode(...units);
		return [s.toLowerCase(), s.toUpperCase(), ...["NFD", "NFC", "NFKD", "NFKC"].map(form => s.normalize(form))]
			.map(r => r.split("").map(c => c.charCodeAt(0)));
	}`, inputs)
	for i, text := range inputs {
		got := [][]uint16{AppendLower(nil, text), AppendUpper(nil, text)}
		for form := range Form(4) {
			if IsPlainlyNormal(text, form) {
				got = append(got, text)
			} else {
				got = append(got, AppendNormalized(nil, text, form))
			}
		}
		require.Equal(t, want[i], got, "%X", text)
	}
}
