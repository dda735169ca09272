package main

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The grammar has a section for each symbol, with a rule on each line. In a rule's text:
//
//	@symbol   expands the symbol
//	%kind     is a variable of that kind
//	%+kind    is a new one, in scope after the rule
//	%:kind    is a new one, in scope within the rule
//	%1        is the rule's first variable again
//	«: T»     is an annotation, and ¶ a line break
//
// A rule may start with attributes in brackets:
//
//	name, !name   it needs a flag to be on, or off; each program turns on some of the features
//	+name, -name  it turns one on or off for its parts
//	*N            it is N times as likely
//	xN            its parts run up to N times
//
//go:embed grammar.txt
var grammarText string

var (
	attributes  = regexp.MustCompile(`^\[((?:(?:[!+-]?[a-z]+|[*x]\d+) ?)+)\](?: |$)`)
	placeholder = regexp.MustCompile(`@[a-z]+|%[+:]?[a-z]+|%\d`)
)

type rule struct {
	text          string
	flags         []string
	weight, times int
	height        int // of its smallest expansion
}

type grammar struct {
	features []string
	rules    map[string][]*rule
}

var theGrammar = parseGrammar(grammarText)

func parseGrammar(text string) *grammar {
	g, symbol := &grammar{rules: map[string][]*rule{}}, ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if names, ok := strings.CutPrefix(line, "features "); ok {
			g.features = append(g.features, strings.Fields(names)...)
		} else if name, ok := strings.CutPrefix(line, "== "); ok {
			symbol = name
		} else if line != "" && line[0] != '#' {
			g.rules[symbol] = append(g.rules[symbol], parseRule(line))
		}
	}
	for range maxDepth {
		for _, rules := range g.rules {
			for _, r := range rules {
				g.measure(r)
			}
		}
	}
	return g
}

func parseRule(line string) *rule {
	r := &rule{text: line, weight: 1, times: 1, height: maxDepth}
	if match := attributes.FindStringSubmatch(line); match != nil {
		r.text = line[len(match[0]):]
		for _, word := range strings.Fields(match[1]) {
			switch n, err := strconv.Atoi(word[1:]); {
			case err != nil:
				r.flags = append(r.flags, word)
			case word[0] == '*':
				r.weight = n
			default:
				r.times = n
			}
		}
	}
	return r
}

func (g *grammar) measure(r *rule) {
	r.height = 0
	for _, part := range placeholder.FindAllString(r.text, -1) {
		if part[0] == '@' {
			r.height = max(r.height, 1+lowest(g.rules[part[1:]]))
		}
	}
}

func lowest(rules []*rule) int {
	return slices.MinFunc(rules, func(a, b *rule) int { return a.height - b.height }).height
}
