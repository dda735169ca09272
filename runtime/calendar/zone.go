package calendar

import "quince/runtime/intrinsic"

// Zone is a time zone. Its zero value is UTC.
type Zone struct {
	// Name is the identifier, such as Europe/Paris, by which toString finds the zone's long name.
	Name []byte
	// longNames has those of standard and daylight time, once they have been found.
	longNames [2]string

	// Parts of a TZif file (RFC 9636): the times of changes, the index of each one's type, and the types.
	times, indices, types []byte
	timeSize              int
	rule                  rule // for what follows the last change
	hasRule               bool
	recent                period
}

// period is a span of seconds with one offset, in seconds east of Greenwich.
type period struct {
	from, until int64
	offset      int64
	daylight    bool
}

const (
	forever  = 1 << 62
	typeSize = 6
)

// bigEndian reads a signed number.
func bigEndian(data []byte) int64 {
	n := int64(int8(data[0]))
	for _, b := range data[1:] {
		n = n<<8 | int64(b)
	}
	return n
}

// Load makes z the zone of a TZif file, and keeps the data. It leaves z alone if the file is not valid.
func (z *Zone) Load(data []byte) bool {
	loaded := Zone{Name: z.Name}
	rest, ok := loaded.readBlock(data, 4)
	if ok && data[4] != 0 { // later versions repeat the block with wider times, and add a rule
		if rest, ok = loaded.readBlock(rest, 8); len(rest) > 2 {
			loaded.rule, loaded.hasRule = parseRule(rest[1 : len(rest)-1])
		}
	}
	if ok {
		*z = loaded
	}
	return ok
}

func (z *Zone) readBlock(data []byte, timeSize int) (rest []byte, ok bool) {
	const headerSize = 44
	if len(data) < headerSize || string(data[:4]) != "TZif" {
		return nil, false
	}
	var counts [6]int
	for i := range counts {
		counts[i] = int(uint32(bigEndian(data[20+4*i:][:4])))
	}
	indicators, leaps, changes, types, letters := counts[0]+counts[1], counts[2], counts[3], counts[4], counts[5]
	size := changes*(timeSize+1) + types*typeSize + letters + leaps*(timeSize+4) + indicators
	if data = data[headerSize:]; types == 0 || len(data) < size {
		return nil, false
	}
	z.timeSize, z.times, z.indices = timeSize, data[:changes*timeSize], data[changes*timeSize:][:changes]
	z.types = data[changes*(timeSize+1):][:types*typeSize]
	for _, index := range z.indices {
		if int(index) >= types {
			return nil, false
		}
	}
	return data[size:], true
}

// LoadRule makes z the zone of a POSIX rule, such as CET-1CEST,M3.5.0,M10.5.0/3. It leaves z alone if
// the rule is not valid.
func (z *Zone) LoadRule(text []byte) bool {
	r, ok := parseRule(text)
	if ok {
		*z = Zone{Name: z.Name, rule: r, hasRule: true}
	}
	return ok
}

func (z *Zone) changeTime(i int) int64 { return bigEndian(z.times[i*z.timeSize:][:z.timeSize]) }

func (z *Zone) periodAt(t int64) *period {
	second := int64(uint64(t+dayBias*msPerDay)/1000) - dayBias*secondsPerDay
	if second < z.recent.from || second >= z.recent.until {
		z.recent = z.findPeriod(second)
	}
	return &z.recent
}

func (z *Zone) findPeriod(second int64) period {
	passed, high := 0, len(z.indices)
	for passed < high {
		if middle := (passed + high) >> 1; z.changeTime(middle) <= second {
			passed = middle + 1
		} else {
			high = middle
		}
	}
	p, entry := period{from: -forever, until: forever}, z.types
	if passed > 0 {
		p.from, entry = z.changeTime(passed-1), entry[int(z.indices[passed-1])*typeSize:]
	}
	if passed < len(z.indices) {
		p.until = z.changeTime(passed)
	}
	if p.until == forever && z.hasRule {
		p = z.rule.periodAt(second, p.from)
	} else if len(entry) > 0 {
		p.offset, p.daylight = bigEndian(entry[:4]), entry[4] != 0
	}
	// Ireland calls winter the exception, but ICU calls its summers daylight time.
	if z.rule.daylight < z.rule.standard && p.from > p.until-366*secondsPerDay {
		p.daylight = p.offset > z.rule.daylight
	}
	return p
}

// Offset returns the milliseconds by which the zone is ahead of UTC at a time.
func (z *Zone) Offset(t int64) int64 { return z.periodAt(t).offset * 1000 }

// Local is LocalTime (ECMA-262 21.4.1.25).
func (z *Zone) Local(t int64) int64 { return t + z.Offset(t) }

// UTC returns the time at which the zone's clocks show local (ECMA-262 21.4.1.26). A reading that a
// change skips or repeats is taken with the offset from before the change.
func (z *Zone) UTC(local float64) float64 {
	if !(intrinsic.Abs(local) <= maxTime+10*msPerDay) {
		return nan()
	}
	t := int64(local)
	before := z.Offset(t - msPerDay)
	if after := z.Offset(t - before); after != before && z.Offset(t-after) == after {
		return float64(t - after)
	}
	return float64(t - before)
}
