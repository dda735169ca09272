package regexps

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/regexp"
	"quince/runtime/text"
)

//quince:method RegExp.prototype.@replace 2
func Replace(this, subject, replacement Value) Value {
	requireObject(this, "RegExp.prototype.@@replace")
	s, calls := core.ToString(subject), core.IsCallable(replacement)
	if !calls {
		replacement = core.ToString(replacement)
	}
	if !isUnpatched(this) {
		return replaceSlowly(this, s, replacement, calls)
	}
	p, v := patternOf(this), text.ViewOf(s)
	if p.is(regexp.Global) {
		setLastIndex(this, 0)
		if !p.find(s, v, 0, p.is(regexp.Sticky)) {
			return s
		}
	} else if !findFromLastIndex(this, s, v) {
		return s
	}
	if calls {
		return p.replaceByCalls(s, v, replacement)
	}
	plain := IsPlain(replacement)
	if plain && !p.is(regexp.Global) {
		return core.Concat3(text.Substring(s, 0, int(last.spans[0])), replacement, text.Substring(s, int(last.spans[1]), v.Length))
	}
	var b text.Builder
	b.Reserve(v.Length+16, false)
	done := 0
	for more := true; more; more = p.is(regexp.Global) && p.findNext(s, v) {
		b.AddView(v.Sub(done, max(done, int(last.spans[0]))))
		if done = int(last.spans[1]); plain {
			b.Add(replacement)
			continue
		}
		m := found{subject: v, start: int(last.spans[0]), end: done, spans: last.spans, count: last.groups, groups: undefined}
		if p.program.Names() != 0 {
			m.groups = p.named(core.Items(p.captures(v, last.spans)))
		}
		m.substitute(&b, replacement)
	}
	b.AddView(v.Sub(done, v.Length))
	return b.String()
}

// replaceByCalls goes on from the last match. All matches are found before the first call.
func (p *pattern) replaceByCalls(s Value, v text.View, function Value) Value {
	var all []int32
	groups := p.program.Groups()
	for more := true; more; more = p.is(regexp.Global) && p.findNext(s, v) {
		all = append(all, last.spans[:2*groups]...)
	}
	var b text.Builder
	b.Reserve(v.Length+16, false)
	args, done := make([]Value, groups+3), 0
	for ; len(all) > 0; all = all[2*groups:] {
		for i := range groups {
			part := capture(v, all, i)
			args[i] = part
		}
		named := p.named(args)
		b.AddView(v.Sub(done, max(done, int(all[0]))))
		b.Add(callReplacer(function, args, int(all[0]), s, named))
		done = int(all[1])
	}
	b.AddView(v.Sub(done, v.Length))
	return b.String()
}

// callReplacer takes the captures, followed by room for three more arguments.
func callReplacer(function Value, args []Value, start int, s, groups Value) Value {
	n := len(args)
	args[n-3], args[n-2], args[n-1] = core.Integer(start), s, groups
	if groups == undefined {
		n--
	}
	return core.ToString(core.Call(function, undefined, args[:n]...))
}

func replaceSlowly(object, s, replacement Value, calls bool) Value {
	_, flags := readFlags(object)
	if flags&regexp.Global != 0 {
		setLastIndex(object, 0)
	}
	var results []Value
	for result := callExec(object, s); result != null; result = callExec(object, s) {
		if results = append(results, result); flags&regexp.Global == 0 {
			break
		}
		passEmpty(object, s, result, flags)
	}
	var b text.Builder
	v, done := text.ViewOf(s), 0
	for _, result := range results {
		m := readResult(result, v)
		before := b.Length()
		b.AddView(v.Sub(done, max(done, m.start)))
		if calls {
			b.Add(callReplacer(replacement, append(m.values, 0, 0, 0), m.start, s, m.groups))
		} else {
			if m.groups != undefined {
				m.groups = core.ToObject(m.groups)
			}
			m.substitute(&b, replacement)
		}
		if m.start >= done {
			done = m.end
		} else {
			b.Truncate(before)
		}
	}
	b.AddView(v.Sub(done, v.Length))
	return b.String()
}

func readResult(result Value, subject text.View) (m found) {
	m.subject, m.count = subject, max(core.LengthOf(result), 1)
	matched := core.ToString(core.GetAt(result, 0))
	m.start = max(0, min(core.ToInteger(get(result, intrinsic.Text("index"))), subject.Length))
	m.end, m.values = min(m.start+text.Length(matched), subject.Length), append(m.values, matched)
	for i := 1; i < m.count; i++ {
		part := core.GetAt(result, i)
		if part != undefined {
			part = core.ToString(part)
		}
		m.values = append(m.values, part)
	}
	m.groups = get(result, intrinsic.Text("groups"))
	return m
}

// A found is a match as a replacement template sees it. Its captures are in spans or else in values.
type found struct {
	subject    text.View
	start, end int
	count      int // of captures, the whole match included
	spans      []int32
	values     []Value
	groups     Value
}

// IsPlain reports whether a replacement template stands for itself.
func IsPlain(template Value) bool {
	return template == layout.EmptyString || text.ViewOf(template).IndexUnit('$', 0) < 0
}

// Substitute appends the expansion of a template for a match without groups.
func Substitute(b *text.Builder, template Value, subject text.View, start int, matched Value) {
	values := [...]Value{matched}
	m := found{subject: subject, start: start, end: start + text.Length(matched), count: 1, values: values[:], groups: undefined}
	m.substitute(b, template)
}

// substitute is GetSubstitution (ECMA-262 22.1.3.19.1).
func (m *found) substitute(b *text.Builder, template Value) {
	t, done := text.ViewOf(template), 0
	for i := t.IndexUnit('$', 0); i >= 0 && i+1 < t.Length; i = t.IndexUnit('$', done) {
		b.AddView(t.Sub(done, i))
		done = m.expand(b, t, i+1)
	}
	b.AddView(t.Sub(done, t.Length))
}

// expand handles what follows a dollar sign, and returns where the template goes on.
func (m *found) expand(b *text.Builder, t text.View, at int) int {
	switch c := t.At(at); {
	case c == '$':
		at++
	case c == '&':
		m.addCapture(b, 0)
		return at + 1
	case c == '`':
		b.AddView(m.subject.Sub(0, m.start))
		return at + 1
	case c == '\'':
		b.AddView(m.subject.Sub(m.end, m.subject.Length))
		return at + 1
	case c-'0' < 10:
		group, end := int(c-'0'), at+1
		if end < t.Length && t.At(end)-'0' < 10 && 10*group+int(t.At(end)-'0') < m.count {
			group, end = 10*group+int(t.At(end)-'0'), end+1
		}
		if group > 0 && group < m.count {
			m.addCapture(b, group)
			return end
		}
	case c == '<' && m.groups != undefined:
		if end := t.IndexUnit('>', at); end >= 0 {
			if part := core.Get(m.groups, core.StringKey(t.Sub(at+1, end).String())); part != undefined {
				b.Add(core.ToString(part))
			}
			return end + 1
		}
	}
	b.AddUnit('$')
	return at
}

func (m *found) addCapture(b *text.Builder, group int) {
	if len(m.spans) == 0 {
		if m.values[group] != undefined {
			b.Add(m.values[group])
		}
	} else if m.spans[2*group] >= 0 {
		b.AddView(m.subject.Sub(int(m.spans[2*group]), int(m.spans[2*group+1])))
	}
}
