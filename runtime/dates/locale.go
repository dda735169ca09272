package dates

// The toLocale methods, with the patterns that CLDR has for American English.

import (
	"quince/runtime/calendar"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/locales"
	"quince/runtime/text"
)

// The widths of a field, in the order of widthWords.
const (
	absent = iota
	twoDigit
	numeric
	narrow
	short
	long

	widthWords  = "2-digit numeric narrow short long"
	numberWords = "2-digit numeric"
	nameWords   = "narrow short long"
)

// The styles, in the order of styleWords.
const (
	fullStyle = 1 + iota
	longStyle
	mediumStyle
	shortStyle

	styleWords = "full long medium short"
)

// The hour cycles, in the order of cycleWords.
const (
	h11 = 1 + iota
	h12
	h23
	h24

	cycleWords = "h11 h12 h23 h24"
)

// The forms of a zone's name, in the order of zoneWords.
const (
	shortName = 1 + iota
	longName
	shortOffset
	longOffset

	zoneWords = "short long shortOffset longOffset shortGeneric longGeneric"
)

type pattern struct {
	weekday, year, month, day       int
	hour, minute, second, fractions int
	cycle, zoneName                 int
	zone                            *calendar.Zone
}

var localeNames = [...]string{"Date.prototype.toLocaleString", "Date.prototype.toLocaleDateString", "Date.prototype.toLocaleTimeString"}

//quince:method Date.prototype.toLocaleString 0 variant=0
//quince:method Date.prototype.toLocaleDateString 0 variant=1
//quince:method Date.prototype.toLocaleTimeString 0 variant=2
func ToLocaleText(variant int32, this, locale, options Value) Value {
	t := thisTime(this, localeNames[variant][len("Date.prototype."):])
	if t != t {
		return text.FromASCII("Invalid Date")
	}
	if tag := locales.First(locale); tag != undefined && text.Position(tag, "en en-us") < 0 {
		locales.Refuse("the locale", tag)
	}
	p := pattern{zone: localZone()}
	if options != undefined {
		p.read(core.ToObject(options), variant)
	} else {
		p.addDefaults(variant)
	}
	var room [160]byte
	return text.FromUTF8(p.appendAll(room[:0], int64(t)))
}

func (p *pattern) hasDate() bool { return p.weekday|p.year|p.month|p.day != absent }

func (p *pattern) hasTime() bool { return p.hour|p.minute|p.second|p.fractions != absent }

func (p *pattern) addDefaults(variant int32) {
	if variant != timeOnly && p.hasDate() || variant != dateOnly && p.hasTime() {
		return
	}
	if variant != timeOnly {
		p.year, p.month, p.day = numeric, numeric, numeric
	}
	if variant != dateOnly {
		p.hour, p.minute, p.second = numeric, numeric, numeric
	}
}

// refuseOption throws if an option is given, with any value but one.
func refuseOption(options, name Value, allowed string) {
	if v := core.Get(options, layout.Key(name)); v != undefined && !text.Is(core.ToString(v), allowed) {
		locales.Refuse("the option", name)
	}
}

func (p *pattern) read(options Value, variant int32) {
	method := localeNames[variant]
	choice := func(name Value, words string) int { return locales.Choice(options, name, words, method) }
	locales.CheckMatcher(options, method)
	refuseOption(options, intrinsic.Text("calendar"), "gregory")
	refuseOption(options, intrinsic.Text("numberingSystem"), "latn")
	hour12 := core.Get(options, layout.Key(intrinsic.Text("hour12")))
	if p.cycle = choice(intrinsic.Text("hourCycle"), cycleWords); core.Truthy(hour12) {
		p.cycle = h12
	} else if hour12 != undefined {
		p.cycle = h23
	}
	if name := core.Get(options, layout.Key(intrinsic.Text("timeZone"))); name != undefined {
		p.zone = namedZone(core.ToString(name))
	}
	if p.weekday = choice(intrinsic.Text("weekday"), nameWords); p.weekday != absent {
		p.weekday += narrow - 1
	}
	refuseOption(options, intrinsic.Text("era"), "")
	p.year, p.month = choice(intrinsic.Text("year"), numberWords), choice(intrinsic.Text("month"), widthWords)
	p.day = choice(intrinsic.Text("day"), numberWords)
	refuseOption(options, intrinsic.Text("dayPeriod"), "")
	p.hour, p.minute = choice(intrinsic.Text("hour"), numberWords), choice(intrinsic.Text("minute"), numberWords)
	p.second = choice(intrinsic.Text("second"), numberWords)
	if v := core.Get(options, layout.Key(intrinsic.Text("fractionalSecondDigits"))); v != undefined {
		x := core.ToNumber(v)
		if !(x >= 1 && x <= 3) {
			core.ThrowRangeError("fractionalSecondDigits value is out of range.")
		}
		p.fractions = int(x)
	}
	if p.zoneName = choice(intrinsic.Text("timeZoneName"), zoneWords); p.zoneName > longOffset {
		locales.Refuse("generic names for the option", intrinsic.Text("timeZoneName"))
	}
	choice(intrinsic.Text("formatMatcher"), "basic best")
	dateStyle, timeStyle := choice(intrinsic.Text("dateStyle"), styleWords), choice(intrinsic.Text("timeStyle"), styleWords)
	switch {
	case dateStyle|timeStyle == absent:
		p.addDefaults(variant)
		p.requireKnown()
	case p.hasDate() || p.hasTime() || p.zoneName != absent:
		core.ThrowTypeError("Invalid option : option")
	case variant == dateOnly && timeStyle != absent:
		core.ThrowTypeError("Invalid option : timeStyle")
	case variant == timeOnly && dateStyle != absent:
		core.ThrowTypeError("Invalid option : dateStyle")
	default:
		p.applyStyles(dateStyle, timeStyle)
	}
}

// requireKnown refuses fields with a gap between them, which CLDR has no pattern for.
func (p *pattern) requireKnown() {
	if p.month == absent && p.year != absent && p.day|p.weekday != absent || p.day == absent && p.weekday != absent && p.month != absent ||
		p.minute == absent && p.hour != absent && p.second != absent || p.second == absent && p.fractions != absent ||
		p.hour == absent && p.hasTime() && p.zoneName != absent {
		locales.Refuse("this set of fields in", text.FromASCII("options"))
	}
}

func (p *pattern) applyStyles(dateStyle, timeStyle int) {
	switch dateStyle {
	case fullStyle:
		p.weekday, p.year, p.month, p.day = long, numeric, long, numeric
	case longStyle:
		p.year, p.month, p.day = numeric, long, numeric
	case mediumStyle:
		p.year, p.month, p.day = numeric, short, numeric
	case shortStyle:
		p.year, p.month, p.day = twoDigit, numeric, numeric
	}
	if timeStyle != absent {
		p.hour, p.minute, p.second = numeric, numeric, numeric
	}
	switch timeStyle {
	case fullStyle:
		p.zoneName = longName
	case longStyle:
		p.zoneName = shortName
	case shortStyle:
		p.second = absent
	}
}
