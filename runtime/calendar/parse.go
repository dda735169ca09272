package calendar

import "quince/runtime/unicode"

// Beyond the ISO format, the language leaves Date.parse open, and programs rely on what V8 accepts. It
// reads as much of the ISO format as it can. If that is not the whole text, it sorts the remaining numbers
// into the date, the clock and the offset by the punctuation around them:
//
//	"Tue, 5 March 2024 3:04 PM GMT+1 (CET)"    "3/5/24"    "2024-03-05 15:04:05.678"

const unset = -1

// reading holds what has been read so far.
type reading struct {
	date       [3]int
	dateCount  int
	namedMonth int
	iso        bool

	clock      [4]int
	clockCount int
	halfDay    int

	zoneSign, zoneHour, zoneMinute int // the sign is 0 for local time
}

type dateParser[T unicode.Unit] struct {
	reading
	text  []T // from ahead on
	ahead token
}

// Parse is Date.parse, with local times taken in z.
func Parse[T unicode.Unit](text []T, z *Zone) float64 {
	p := dateParser[T]{text: text, ahead: scan(text)}
	p.halfDay, p.zoneHour, p.zoneMinute = unset, unset, unset
	if pending, ok := p.isoFormat(); !ok || !p.legacyFormat(pending) {
		return nan()
	}
	t := MakeDate(p.day(), p.time())
	if p.zoneSign == 0 {
		return TimeClip(z.UTC(t))
	}
	offset := uint32(max(p.zoneHour, 0)*3600 + max(p.zoneMinute, 0)*60)
	if offset >= 1<<31 {
		return nan()
	}
	return TimeClip(t - float64(p.zoneSign*int(offset)*1000))
}

func (p *dateParser[T]) next() token {
	t := p.ahead
	p.text = p.text[t.length:]
	p.ahead = scan(p.text)
	return t
}

func (p *dateParser[T]) eat(kind byte) bool {
	if p.ahead.kind != kind {
		return false
	}
	p.next()
	return true
}

// isoFormat returns the first token that it could not use. Once it has passed a T, there is no other way
// to read the text.
func (p *dateParser[T]) isoFormat() (pending token, ok bool) {
	if sign := p.ahead; sign.isSign() {
		if p.next(); !p.ahead.isNumber(6, 0, 999999) {
			return sign, true
		}
		year := p.next().value
		if sign.kind == '-' && year == 0 {
			return sign, true
		}
		p.addDate(signOf(sign) * year)
	} else if p.ahead.isNumber(4, 0, 9999) {
		p.addDate(p.next().value)
	} else {
		return p.next(), true
	}
	for most := 12; p.dateCount < 3 && p.eat('-'); most = 31 {
		if !p.ahead.isNumber(2, 1, most) {
			return p.next(), true
		}
		p.addDate(p.next().value)
	}
	switch {
	case p.eat(timeToken):
		p.iso = p.isoClock() && p.isoZone() && p.ahead.kind == endToken
		return token{}, p.iso
	case p.ahead.kind == endToken:
		p.iso = true
		p.setZone(0)
	}
	return p.next(), true
}

func (p *dateParser[T]) isoClock() bool {
	for most := 24; p.clockCount == 0 || p.clockCount < 3 && p.eat(':'); most = 59 {
		if !p.ahead.isNumber(2, 0, most) {
			return false
		}
		p.addClock(p.next().value)
	}
	if p.clockCount == 3 && p.eat('.') {
		if p.ahead.kind != numberToken || p.clock[0] == 24 && p.ahead.value > 0 {
			return false
		}
		p.addClock(p.next().milliseconds())
	}
	return p.clockCount > 1
}

func (p *dateParser[T]) isoZone() bool {
	if p.ahead.isZ() {
		p.setZone(p.next().value)
	} else if p.ahead.isSign() {
		p.zoneSign = signOf(p.next())
		hours := p.next()
		if hours.isNumber(4, 0, 2359) {
			p.zoneHour, p.zoneMinute = hours.value/100, hours.value%100
			return p.zoneMinute < 60
		}
		if !hours.isNumber(2, 0, 23) || !p.eat(':') || !p.ahead.isNumber(2, 0, 59) {
			return false
		}
		p.zoneHour, p.zoneMinute = hours.value, p.next().value
	}
	return true
}

func (p *dateParser[T]) legacyFormat(t token) bool {
	ok, sawNumber := true, p.dateCount > 0
	for ; ok && t.kind != endToken; t = p.next() {
		switch {
		case t.kind == numberToken:
			ok, sawNumber = p.number(t.value), true
		case t.kind == halfDayToken && p.clockCount > 0:
			p.halfDay = t.value
		case t.kind == monthToken:
			p.namedMonth = t.value
			p.eat('-')
		case t.kind == zoneToken && sawNumber:
			p.setZone(t.value)
		case t.kind >= wordToken && t.kind <= timeToken: // allowed before the first number, if apart from it
			ok = !sawNumber && p.ahead.kind != numberToken
		case t.isSign() && (p.zoneHour == 0 && p.zoneMinute == 0 || p.clockCount > 0):
			ok, sawNumber = p.offset(t), true
		case t.isSign() || t.kind == ')':
			ok = !sawNumber
		}
	}
	return ok
}

func (p *dateParser[T]) number(n int) bool {
	switch {
	case p.eat(':'):
		if p.eat(':') {
			return p.clockCount == 0 && p.addClock(n) && p.addClock(0)
		}
		p.eat('.')
		return p.addClock(n)
	case p.eat('.') && p.clockExpects(n):
		if p.addClock(n); p.ahead.kind != numberToken {
			return false
		}
		p.endClock(p.next().milliseconds())
	case p.zoneHour != unset && p.zoneMinute == unset && n < 60:
		p.zoneMinute = n
	case p.clockExpects(n):
		p.endClock(n)
		return p.ahead.kind == endToken || p.ahead.kind == spaceToken || p.ahead.isZ() || p.ahead.isSign()
	default:
		p.eat('-')
		return p.addDate(n)
	}
	return true
}

func (p *dateParser[T]) offset(sign token) bool {
	var number token
	if p.zoneSign = signOf(sign); p.ahead.kind == numberToken {
		number = p.next()
	}
	switch {
	case p.ahead.kind == ':':
		p.zoneHour, p.zoneMinute = number.value, unset
	case number.length == 1 || number.length == 2:
		p.zoneHour, p.zoneMinute = number.value, 0
	case number.length == 3 || number.length == 4:
		p.zoneHour, p.zoneMinute = number.value/100, number.value%100
	default:
		return false
	}
	return true
}

func signOf(t token) int {
	if t.kind == '-' {
		return -1
	}
	return 1
}

// setZone takes a named zone, none of which is east of Greenwich.
func (r *reading) setZone(hours int) { r.zoneSign, r.zoneHour, r.zoneMinute = -1, -hours, 0 }

func (r *reading) addDate(n int) bool {
	if r.dateCount == len(r.date) {
		return false
	}
	r.date[r.dateCount] = n
	r.dateCount++
	return true
}

func (r *reading) addClock(n int) bool {
	if r.clockCount == len(r.clock) {
		return false
	}
	r.clock[r.clockCount] = n
	r.clockCount++
	return true
}

func (r *reading) endClock(n int) {
	r.addClock(n)
	r.clockCount = len(r.clock)
}

func (r *reading) clockExpects(n int) bool {
	return (r.clockCount == 1 || r.clockCount == 2) && n < 60 || r.clockCount == 3 && n < 1000
}

func isDay(n int) bool { return n >= 1 && n <= 31 }

func (r *reading) day() float64 {
	if r.dateCount == 0 {
		return nan()
	}
	for r.dateCount < len(r.date) {
		r.addDate(1)
	}
	year, month, day := r.date[0], r.date[1], r.date[2]
	switch yearFirst := r.iso || !isDay(year); {
	case r.namedMonth != 0 && yearFirst:
		month, day = r.namedMonth, r.date[1]
	case r.namedMonth != 0:
		day, month, year = r.date[0], r.namedMonth, r.date[1]
	case !yearFirst:
		month, day, year = r.date[0], r.date[1], r.date[2]
	}
	if !r.iso && year >= 0 && year < 100 {
		year = 1950 + (year+50)%100
	}
	if month < 1 || month > 12 || !isDay(day) {
		return nan()
	}
	return MakeDay(float64(year), float64(month-1), float64(day))
}

func (r *reading) time() float64 {
	hour, minute, second, ms := r.clock[0], r.clock[1], r.clock[2], r.clock[3]
	if r.halfDay != unset {
		if hour > 12 {
			return nan()
		}
		hour = hour%12 + r.halfDay
	}
	total := ((hour*60+minute)*60+second)*1000 + ms
	if minute > 59 || second > 59 || ms > 999 || total > msPerDay {
		return nan()
	}
	return float64(total)
}
