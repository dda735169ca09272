package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

const (
	maxDepth = 16
	maxWork  = 60000 // expansions that one call or one loop may run
	maxTimes = 400   // that one place may run in a call of its function
)

// The marks round each statement and each number, which the shrinker may take out.
const (
	openStatement, closeStatement = "‹", "›"
	openNumber, closeNumber       = "⟦", "⟧"
)

var marks = map[string][2]string{
	"top": {openStatement, closeStatement}, "statement": {openStatement, closeStatement}, "declaration": {openStatement, closeStatement},
	"dump": {openStatement, closeStatement}, "loop": {openStatement, closeStatement}, "n": {openNumber, closeNumber},
	"work": {openStatement, closeStatement}, "trial": {openStatement, closeStatement}, "local": {openStatement, closeStatement},
	"act": {openStatement, closeStatement}, "pass": {openStatement, closeStatement}, "int": {openNumber, closeNumber}, "real": {openNumber, closeNumber},
}

type variable struct {
	name, kind string
	work       int // of a call
}

type generator struct {
	random       *rand.Rand
	flags        map[string]bool
	scope        []variable
	names, depth int
	times, work  int
}

// A program is marked text.
type program string

func generate(seed uint64) program {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), flags: map[string]bool{}, times: 1}
	share := 2 + g.random.IntN(4)
	for _, feature := range theGrammar.features {
		g.flags[feature] = g.random.IntN(share) == 0
	}
	// These defeat most proofs, which most programs should have.
	for _, feature := range []string{"patches", "reflection"} {
		g.flags[feature] = g.flags[feature] && g.random.IntN(2) == 0
	}
	text := g.expand("program")
	if !g.flags["annotations"] {
		text = annotation.ReplaceAllString(text, "")
	}
	return program(text)
}

var (
	annotation = regexp.MustCompile(`«[^»]*»`)
	unmarker   = strings.NewReplacer("«", "", "»", "", openStatement, "", closeStatement, "", openNumber, "", closeNumber, "", "¶ ", "\n", "¶", "\n")
)

func (p program) typeScript() string { return unmarker.Replace(string(p)) }
func (p program) javaScript() string {
	return unmarker.Replace(annotation.ReplaceAllString(string(p), ""))
}

func (g *generator) candidates(kind string) []variable {
	return slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return v.kind != kind || v.work*g.times > maxWork })
}

func (g *generator) allows(r *rule) bool {
	for _, flag := range r.flags {
		if name, off := strings.CutPrefix(flag, "!"); flag[0] != '+' && flag[0] != '-' && g.flags[name] == off {
			return false
		}
	}
	declared := map[string]bool{}
	for _, part := range placeholder.FindAllString(r.text, -1) {
		if kind, isNew := strings.CutPrefix(part, "%:"); isNew {
			declared[kind] = true
		} else if part[0] == '%' && part[1] >= 'a' && !declared[part[1:]] && len(g.candidates(part[1:])) == 0 {
			return false
		}
	}
	return r.times == 1 || g.times*r.times <= maxTimes
}

// choose picks a rule, and a small one the more surely the deeper it is.
func (g *generator) choose(symbol string) *rule {
	rules := slices.DeleteFunc(slices.Clone(theGrammar.rules[symbol]), func(r *rule) bool { return !g.allows(r) })
	if len(rules) == 0 {
		return nil
	}
	limit := lowest(rules)
	switch {
	case g.depth >= maxDepth || marks[symbol][0] == openNumber && g.random.IntN(maxDepth) < g.depth:
	case g.random.IntN(maxDepth) < 2*(g.depth-4):
		limit++
	default:
		limit = maxDepth
	}
	var chosen *rule
	total := 0
	for _, r := range rules {
		if r.height > limit {
			continue
		}
		if total += r.weight; g.random.IntN(total) < r.weight {
			chosen = r
		}
	}
	return chosen
}

// callables are the kinds of variable whose use costs what their text does.
var callables = []string{"fn", "gen", "work", "step", "maker", "finder", "source", "rule"}

// transparent are the symbols whose declarations stay in scope after them.
var transparent = []string{"prologue", "globals", "top", "function", "declaration", "work", "locals", "local"}

func (g *generator) expand(symbol string) string {
	r := g.choose(symbol)
	if r == nil {
		return ""
	}
	before := map[string]bool{}
	for _, flag := range r.flags {
		if flag[0] == '+' || flag[0] == '-' {
			before[flag[1:]], g.flags[flag[1:]] = g.flags[flag[1:]], flag[0] == '+'
		}
	}
	scope, work := len(g.scope), g.work
	g.depth, g.times = g.depth+1, g.times*r.times
	g.work += g.times
	text, later := g.fill(r.text)
	g.depth, g.times = g.depth-1, g.times/r.times
	if len(later) > 0 || !slices.Contains(transparent, symbol) || strings.Contains(r.text, "%:") || strings.HasPrefix(r.text, "try") {
		g.scope = g.scope[:scope]
	}
	for _, v := range later {
		if slices.Contains(callables, v.kind) {
			v.work = (g.work - work) / g.times
		}
		g.scope = append(g.scope, v)
	}
	for flag, value := range before {
		g.flags[flag] = value
	}
	return marks[symbol][0] + text + marks[symbol][1]
}

// fill replaces the placeholders in a rule's text, and returns the variables that come into scope after it.
func (g *generator) fill(text string) (filled string, later []variable) {
	var named []string
	filled = placeholder.ReplaceAllStringFunc(text, func(part string) string {
		var v variable
		switch {
		case part[0] == '@':
			return g.expand(part[1:])
		case part[1] == '+' || part[1] == ':':
			g.names++
			if v = (variable{name: fmt.Sprint(part[2:], g.names), kind: part[2:]}); part[1] == '+' {
				later = append(later, v)
			} else {
				g.scope = append(g.scope, v)
			}
		case part[1] <= '9':
			return named[part[1]-'1']
		default: // the nearer the likelier
			list := g.candidates(part[1:])
			if v = (variable{name: "undefined"}); len(list) > 0 {
				v = list[max(g.random.IntN(len(list)), g.random.IntN(len(list)))]
			}
			g.work += v.work * g.times
		}
		named = append(named, v.name)
		return v.name
	})
	return filled, later
}
