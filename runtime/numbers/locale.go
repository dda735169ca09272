package numbers

// toLocaleString in American English (ECMA-402 16). Options that need more data are refused.

import (
	"quince/runtime/bigint"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/locales"
	"quince/runtime/text"
)

// ToLocaleString is Number.prototype.toLocaleString.
//
//quince:method Number.prototype.toLocaleString 0
func ToLocaleString(this, locale, options Value) Value {
	x := thisNumber(this, "toLocaleString")
	f := readFormat(locale, options, "Number.prototype.toLocaleString")
	negative := int64(intrinsic.Float64Bits(x)) < 0
	switch {
	case x != x:
		return f.surround(text.FromASCII("NaN"), false, true)
	case !finite(x):
		return f.surround(text.FromUnit('∞'), negative, false)
	}
	return f.apply(shortestDecimal(x), negative)
}

// BigIntToLocaleString is BigInt.prototype.toLocaleString.
//
//quince:method BigInt.prototype.toLocaleString 0
func BigIntToLocaleString(this, locale, options Value) Value {
	digits := text.UTF8(core.ToString(bigint.This(this, "toLocaleString")))
	f := readFormat(locale, options, "BigInt.prototype.toLocaleString")
	if digits[0] == '-' {
		return f.apply(decimalOf(digits[1:], 0), true)
	}
	return f.apply(decimalOf(digits, 0), false)
}

// The values of the options, as locales.Choice numbers them.
const (
	styles        = "decimal percent currency unit"
	percentStyle  = 2
	currencyStyle = 3
	unitStyle     = 4

	signDisplays   = "auto never always exceptZero negative"
	signNever      = 2
	signAlways     = 3
	signExceptZero = 4
	signNegative   = 5

	absent = -1
)

// A format is the options, resolved.
type format struct {
	symbol                         Value // of the currency, or empty
	style, sign                    int
	compact, long                  bool
	minWhole, groupFrom            int
	minFraction, maxFraction       int // maxFraction is absent for compact notation's own rounding
	minSignificant, maxSignificant int // both absent, or neither
}

func (f *format) apply(d decimal, negative bool) Value {
	if f.style == percentStyle {
		d.scale(2)
	}
	thousands := 0
	if f.compact {
		thousands = max(0, min((d.point-1)/3, 4))
		d.scale(-3 * thousands)
	}
	if f.round(&d); f.compact && d.point > 3 && thousands < 4 {
		thousands++
		d.scale(-3)
	}
	fraction := f.minFraction
	if f.minSignificant != absent {
		fraction = max(0, f.minSignificant-d.point)
	}
	var b text.Builder
	d.write(&b, f.minWhole, fraction, f.groupFrom)
	if short, long := [...]string{"", "K", "M", "B", "T"}, [...]string{"", " thousand", " million", " billion", " trillion"}; f.long {
		b.AddASCII(long[thousands])
	} else {
		b.AddASCII(short[thousands])
	}
	return f.surround(b.String(), negative, len(d.digits) == 0)
}

func (f *format) round(d *decimal) {
	switch {
	case f.maxSignificant != absent:
		d.round(f.maxSignificant)
	case f.maxFraction != absent:
		d.round(d.point + f.maxFraction)
	default:
		d.round(max(d.point, 2))
	}
}

// surround adds the sign, and the symbol of the style.
func (f *format) surround(digits Value, negative, zero bool) Value {
	var b text.Builder
	switch {
	case f.sign == signNever, zero && f.sign >= signExceptZero:
	case negative:
		b.AddUnit('-')
	case f.sign == signAlways, f.sign == signExceptZero:
		b.AddUnit('+')
	}
	b.Add(f.symbol)
	b.Add(digits)
	if f.style == percentStyle {
		b.AddUnit('%')
	}
	return b.String()
}

func option(options, name Value) Value { return core.Get(options, layout.Key(name)) }

// refuseUnless refuses an option that is present with any value but the usual one.
func refuseUnless(options, name Value, usual string) {
	if v := option(options, name); v != undefined && !text.Is(core.ToString(v), usual) {
		locales.Refuse("the option", core.Format("%s: %s", name, v))
	}
}

func numberOption(options, name Value, least, greatest float64) int {
	v := option(options, name)
	if v == undefined {
		return absent
	}
	x := core.ToNumber(v)
	if !(x >= least && x <= greatest) {
		core.ThrowRangeError("%s value is out of range.", name)
	}
	return int(x)
}

func readFormat(locale, options Value, method string) format {
	if tag := locales.First(locale); tag != undefined && text.Position(tag, "en en-us") < 0 {
		// These write plain numbers alike.
		if options != undefined || text.Position(tag, "en-gb en-ca en-au en-nz") < 0 {
			locales.Refuse("the locale", tag)
		}
	}
	f := format{symbol: layout.EmptyString, minWhole: 1, groupFrom: 4, maxFraction: 3, minSignificant: absent, maxSignificant: absent}
	if options == undefined {
		return f
	}
	options = core.ToObject(options)
	locales.CheckMatcher(options, method)
	refuseUnless(options, intrinsic.Text("numberingSystem"), "latn")
	switch f.style = locales.Choice(options, intrinsic.Text("style"), styles, method); f.style {
	case percentStyle:
		f.maxFraction = 0
	case currencyStyle:
		f.readCurrency(options)
	case unitStyle:
		locales.Refuse("the option", text.FromASCII("style: unit"))
	}
	notation := locales.Choice(options, intrinsic.Text("notation"), "standard compact scientific engineering", method)
	if f.compact = notation == 2; notation > 2 || f.compact && f.style == percentStyle {
		refuseUnless(options, intrinsic.Text("notation"), "standard")
	}
	f.readDigits(options)
	refuseUnless(options, intrinsic.Text("roundingIncrement"), "1")
	refuseUnless(options, intrinsic.Text("roundingMode"), "halfExpand")
	refuseUnless(options, intrinsic.Text("roundingPriority"), "auto")
	refuseUnless(options, intrinsic.Text("trailingZeroDisplay"), "auto")
	f.long = locales.Choice(options, intrinsic.Text("compactDisplay"), "short long", method) == 2 && f.style != currencyStyle
	f.readGrouping(option(options, intrinsic.Text("useGrouping")), method)
	f.sign = locales.Choice(options, intrinsic.Text("signDisplay"), signDisplays, method)
	return f
}

func (f *format) readCurrency(options Value) {
	const (
		codes = "JPY KRW VND USD EUR GBP INR CAD AUD CNY BRL MXN NZD HKD ILS TWD PHP CHF SEK NOK DKK PLN SGD ZAR"
		whole = 3 // so many of the first have no cents
	)
	code := option(options, intrinsic.Text("currency"))
	if code == undefined {
		core.ThrowTypeError("Currency code is required with currency style.")
	}
	code = core.ToString(code)
	if upper, ok := text.FlipASCII(code, 'a'); ok {
		code = upper
	}
	symbols := [...]string{"¥", "₩", "₫", "$", "€", "£", "₹", "CA$", "A$", "CN¥", "R$", "MX$", "NZ$", "HK$", "₪", "NT$", "₱"}
	place := text.Position(code, codes)
	switch {
	case place < 0:
		locales.Refuse("the currency", code)
	case place < len(symbols):
		f.symbol = text.FromUTF8(intrinsic.Bytes(symbols[place]))
	default:
		f.symbol = text.Concat(code, text.FromUnit('\u00A0'))
	}
	if f.maxFraction = 0; place >= whole {
		f.minFraction, f.maxFraction = 2, 2
	}
	refuseUnless(options, intrinsic.Text("currencyDisplay"), "symbol")
	refuseUnless(options, intrinsic.Text("currencySign"), "standard")
}

// readDigits is SetNumberFormatDigitOptions.
func (f *format) readDigits(options Value) {
	const maxDigits = 21
	f.minWhole = max(1, numberOption(options, intrinsic.Text("minimumIntegerDigits"), 1, maxDigits))
	least := numberOption(options, intrinsic.Text("minimumSignificantDigits"), 1, maxDigits)
	greatest := numberOption(options, intrinsic.Text("maximumSignificantDigits"), float64(max(least, 1)), maxDigits)
	if least != absent || greatest != absent {
		if greatest == absent {
			greatest = maxDigits
		}
		f.minSignificant, f.maxSignificant = max(least, 1), greatest
		return
	}
	if f.compact {
		f.minFraction, f.maxFraction = 0, 3
	}
	least = numberOption(options, intrinsic.Text("minimumFractionDigits"), 0, maxPlaces)
	greatest = numberOption(options, intrinsic.Text("maximumFractionDigits"), float64(max(least, 0)), maxPlaces)
	switch {
	case least != absent && greatest != absent:
		f.minFraction, f.maxFraction = least, greatest
	case least != absent:
		f.minFraction, f.maxFraction = least, max(least, f.maxFraction)
	case greatest != absent:
		f.minFraction, f.maxFraction = min(f.minFraction, greatest), greatest
	case f.compact:
		f.maxFraction = absent
	}
}

func (f *format) readGrouping(v Value, method string) {
	const never = 1 << 30
	if v != undefined && !core.Truthy(v) {
		f.groupFrom = never
		return
	}
	if v == layout.True {
		return
	}
	v = core.ToString(v)
	switch place := text.Position(v, "auto always min2 undefined true false"); {
	case place < 0:
		core.ThrowRangeError("Value %s out of range for %s options property useGrouping", v, text.FromASCII(method))
	case place == 2, place > 2 && f.compact:
		f.groupFrom = 5
	}
}
