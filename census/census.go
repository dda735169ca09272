// Package census counts what the machine code of a function has. Assembly text, as quince prints it, goes in.
// It imports nothing of quince.
package census

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"text/tabwriter"
)

// A Census counts the instructions of one function, cold ones too.
type Census struct {
	Name         string
	Instructions int
	Calls        int
	Conversions  int // between integers and floats
	SignTests    int // branches on the sign of an integer
	BoundsChecks int // branches on an unsigned comparison of integers
	Spills       int // accesses to the frame, but for its record
}

// The patterns of a target. Those for branches see an instruction and the one before it.
type patterns struct{ call, conversion, signTest, boundsCheck, spill *regexp.Regexp }

func compile(call, conversion, signTest, boundsCheck, spill string) patterns {
	last := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`\n(` + pattern + `)`) }
	return patterns{last(call), last(conversion), regexp.MustCompile(signTest), regexp.MustCompile(boundsCheck), last(spill)}
}

var targets = map[string]patterns{
	"arm64": compile(`blr? |b [^.]`, `[su]cvtf|fcvtz[su]|fjcvtzs`, `\ntbn?z \w+, #(31|63),|^(cmp \w+, #0(x0)?|cmn \w+, #(0x)?1)\nb\.(lt|ge|le|gt|mi|pl) `,
		`^cmp .*\nb\.(hs|lo|hi|ls|cs|cc) `, `(ld|st)\w+ ([^x]|x[^2]|x2[^9]).*\[sp`),
	"amd64": compile(`call|jmp [^.*]`, `v?cvtt?s[id]2s[id]\w* .*%[re]`, `^(test \S+|cmp\w* \$(0x0|-0x1),\S+)\nj(s|ns|l|ge|le|g) `,
		`^cmp.*\nj(a|ae|b|be) `, `.*\(%r[bs]p\)`),
}

// Of returns the census of one function's text.
func Of(arch, assembly string) Census {
	header, body, _ := strings.Cut(assembly, ":\n")
	c, p, previous := Census{Name: strings.Trim(header, `"`)}, targets[arch], ""
	for line := range strings.Lines(body) {
		instruction, isCode := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "\t")
		if !isCode || strings.HasPrefix(instruction, ".") {
			continue
		}
		c.Instructions++
		for pattern, count := range map[*regexp.Regexp]*int{
			p.call: &c.Calls, p.conversion: &c.Conversions, p.signTest: &c.SignTests, p.boundsCheck: &c.BoundsChecks, p.spill: &c.Spills,
		} {
			if pattern.MatchString(previous + "\n" + instruction) {
				*count++
			}
		}
		previous = instruction
	}
	return c
}

// Table returns the censuses of some functions as text.
func Table(arch string, functions []string) []byte {
	var out bytes.Buffer
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "instructions\tcalls\tconversions\tsign tests\tbounds checks\tspills\t  function")
	for _, assembly := range functions {
		c := Of(arch, assembly)
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%d\t%d\t  %s\n", c.Instructions, c.Calls, c.Conversions, c.SignTests, c.BoundsChecks, c.Spills, c.Name)
	}
	table.Flush()
	return out.Bytes()
}
