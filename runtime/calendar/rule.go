package calendar

// rule is a POSIX TZ string, with the extensions of RFC 9636 section 3.3.
type rule struct {
	standard, daylight int64 // seconds east of Greenwich
	hasDaylight        bool
	start, end         change
}

// change is a yearly moment in local time.
type change struct {
	form             byte // 'M' for a weekday of a month, 'J' for a day from 1 that skips 29 February, 0 for one from 0
	month, week, day int
	clock            int64
}

func (c *change) in(year int) int64 {
	var days int64
	switch {
	case c.form == 'M':
		days = firstOfMonth(year, c.month-1)
		days += int64((c.day+7-weekdayOf(days))%7 + 7*(c.week-1))
		if days >= firstOfMonth(year, c.month) {
			days -= 7
		}
	case c.form == 'J' && c.day >= 60:
		days = firstOfMonth(year, 2) + int64(c.day-60)
	case c.form == 'J':
		days = firstOfMonth(year, 0) + int64(c.day-1)
	default:
		days = firstOfMonth(year, 0) + int64(c.day)
	}
	return days*secondsPerDay + c.clock
}

// periodAt returns the period around a second, cut off at the time from which the rule holds.
func (r *rule) periodAt(second, since int64) period {
	p := period{from: -forever, until: forever, offset: r.standard}
	year := Split(second * 1000).Year
	for y := year - 2; r.hasDaylight && y <= year+1; y++ {
		p.cross(second, r.start.in(y)-r.standard, r.daylight, true)
		p.cross(second, r.end.in(y)-r.daylight, r.standard, false)
	}
	p.from = max(p.from, since)
	return p
}

// cross narrows the period around a second, given a change at some time.
func (p *period) cross(second, at, offset int64, daylight bool) {
	if at > second {
		p.until = min(p.until, at)
	} else if at >= p.from {
		p.from, p.offset, p.daylight = at, offset, daylight
	}
}

type ruleReader struct {
	text []byte
	bad  bool
}

func parseRule(text []byte) (r rule, ok bool) {
	in := ruleReader{text: text}
	in.abbreviation()
	r.standard = -in.clock()
	r.daylight = r.standard
	if r.hasDaylight = len(in.text) > 0; r.hasDaylight {
		in.abbreviation()
		if r.daylight += 3600; len(in.text) > 0 && in.text[0] != ',' {
			r.daylight = -in.clock()
		}
		r.start, r.end = change{'M', 3, 2, 0, 7200}, change{'M', 11, 1, 0, 7200}
		if len(in.text) > 0 {
			r.start = in.change()
			r.end = in.change()
		}
	}
	return r, !in.bad && len(in.text) == 0
}

func (in *ruleReader) eat(c byte) bool {
	if len(in.text) == 0 || in.text[0] != c {
		return false
	}
	in.text = in.text[1:]
	return true
}

func (in *ruleReader) require(condition bool) { in.bad = in.bad || !condition }

func (in *ruleReader) abbreviation() {
	quoted, length := in.eat('<'), 0
	for ; len(in.text) > 0 && (quoted && in.text[0] != '>' || in.text[0]|0x20-'a' < 26); length++ {
		in.text = in.text[1:]
	}
	in.require(length >= 3 && (!quoted || in.eat('>')))
}

func (in *ruleReader) number(least, most int) (n int) {
	in.require(len(in.text) > 0 && in.text[0]-'0' < 10)
	for ; len(in.text) > 0 && in.text[0]-'0' < 10 && n <= most; in.text = in.text[1:] {
		n = n*10 + int(in.text[0]-'0')
	}
	in.require(n >= least && n <= most)
	return n
}

func (in *ruleReader) clock() int64 {
	negative := !in.eat('+') && in.eat('-')
	seconds := in.number(0, 167) * 3600
	for unit := 60; unit > 0 && in.eat(':'); unit /= 60 {
		seconds += in.number(0, 59) * unit
	}
	if negative {
		seconds = -seconds
	}
	return int64(seconds)
}

func (in *ruleReader) change() (c change) {
	in.require(in.eat(','))
	switch {
	case in.eat('M'):
		c.form, c.month = 'M', in.number(1, 12)
		in.require(in.eat('.'))
		c.week = in.number(1, 5)
		in.require(in.eat('.'))
		c.day = in.number(0, 6)
	case in.eat('J'):
		c.form, c.day = 'J', in.number(1, 365)
	default:
		c.day = in.number(0, 365)
	}
	if c.clock = 7200; in.eat('/') {
		c.clock = in.clock()
	}
	return c
}
