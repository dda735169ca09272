package syntax

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"quince/runtime/numtext"
	"quince/runtime/unicode"
)

func digitValue(c byte) int { return int(numtext.DigitValue(uint32(c))) }

func (l *lexer) scanNumber() {
	l.tok, l.legacy = tNumber, false
	i, value := l.start, 0
	for ; isDigit(l.byteAt(i)); i++ {
		value = value*10 + int(l.src[i]-'0')
	}
	const exactDigits = 15
	c, length := l.byteAt(i), i-l.start
	if length <= exactDigits && (length == 1 || l.src[l.start] != '0') && !asciiWordPart[c] && c != '.' {
		l.number, l.end = float64(value), i
	} else {
		l.scanUnusualNumber(i)
	}
	if r, _ := l.runeAt(l.end); r == '\\' || isNameCharacter(r, true) || isDigit(l.byteAt(l.end)) {
		l.fail(Pos(l.end), "Invalid character in a number")
	}
}

// scanUnusualNumber reads anything but a short decimal integer. The leading digits end at digitsEnd.
func (l *lexer) scanUnusualNumber(digitsEnd int) {
	leading := l.src[l.start:digitsEnd]
	radix, first, i := 10, l.start, digitsEnd
	prefix := strings.IndexByte("box", l.byteAt(i)|0x20)
	switch {
	case leading == "0" && prefix >= 0:
		radix, first = [...]int{2, 8, 16}[prefix], i+1
		i = l.digits(first, radix)
	case len(leading) > 1 && leading[0] == '0':
		l.legacy = true
		if !strings.ContainsAny(leading, "89") {
			radix = 8
		}
	case leading != "" && leading != "0":
		i = l.digits(first, 10)
	}
	if l.byteAt(i) == 'n' && !l.legacy {
		l.tok, l.text, l.end = tBigInt, l.src[l.start:i], i+1
		return
	}
	if radix == 10 && l.byteAt(i) == '.' {
		if i++; isDigit(l.byteAt(i)) {
			i = l.digits(i, 10)
		}
	}
	if radix == 10 && l.byteAt(i)|0x20 == 'e' {
		if i++; l.byteAt(i) == '+' || l.byteAt(i) == '-' {
			i++
		}
		i = l.digits(i, 10)
	}
	l.end = i
	if text := []byte(strings.ReplaceAll(l.src[first:i], "_", "")); radix == 10 {
		l.number, _ = numtext.ScanDecimal(text)
	} else {
		l.number, _ = numtext.ScanInteger(text, radix)
	}
}

// digits returns the end of one or more digits with single separators between them.
func (l *lexer) digits(i, radix int) int {
	for {
		if digitValue(l.byteAt(i)) >= radix {
			l.fail(Pos(i), "Expected a digit")
		}
		for digitValue(l.byteAt(i)) < radix {
			i++
		}
		if l.byteAt(i) != '_' {
			return i
		}
		i++
	}
}

func (l *lexer) scanString(quote byte) {
	l.tok, l.legacy = tString, false
	var decoded []byte
	src, plain := l.src, l.start+1 // plain starts the text that is not yet in decoded
	for i := plain; i < len(src) && src[i] != '\n' && src[i] != '\r'; {
		switch src[i] {
		case quote:
			l.text, l.end = joinDecoded(decoded, src[plain:i]), i+1
			return
		case '\\':
			var ok bool
			at := i
			if decoded, i, ok = l.escape(append(decoded, src[plain:i]...), i+1); !ok {
				l.fail(Pos(at), "Invalid escape sequence")
			}
			plain = i
		default:
			i++
		}
	}
	l.fail(l.pos(), "Unterminated string")
}

func joinDecoded(decoded []byte, rest string) string {
	if len(decoded) == 0 {
		return rest
	}
	return string(append(decoded, rest...))
}

// scanTemplate reads from the backtick or closing brace at l.start.
func (l *lexer) scanTemplate() {
	l.tok, l.legacy = tTemplate, false
	var decoded []byte
	src, plain := l.src, l.start+1
	for i := plain; i < len(src); {
		switch c := src[i]; {
		case c == '`':
			l.text, l.end = joinDecoded(decoded, src[plain:i]), i+1
			return
		case c == '$' && l.byteAt(i+1) == '{':
			l.text, l.end = joinDecoded(decoded, src[plain:i]), i+2
			return
		case c == '\\':
			var ok bool
			decoded, i, ok = l.escape(append(decoded, src[plain:i]...), i+1)
			l.legacy = l.legacy || !ok
			plain = i
		case c == '\r':
			decoded = append(decoded, src[plain:i]...)
			if i++; l.byteAt(i) != '\n' {
				decoded = append(decoded, '\n')
			}
			plain = i
		default:
			i++
		}
	}
	l.fail(l.pos(), "Unterminated template literal")
}

var lineEndsToLF = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// templatePart returns the current template token, and whether it ends the template.
func (l *lexer) templatePart() (part TemplatePart, last bool) {
	raw, last := strings.CutSuffix(l.src[l.start+1:l.end], "`")
	if !last {
		raw = strings.TrimSuffix(raw, "${")
	}
	if strings.Contains(raw, "\r") {
		raw = lineEndsToLF.Replace(raw)
	}
	return TemplatePart{Cooked: l.text, Raw: raw, Invalid: l.legacy}, last
}

// escape appends the value of the escape whose backslash is just before i, and returns its end.
func (l *lexer) escape(out []byte, i int) (_ []byte, end int, ok bool) {
	c := l.byteAt(i)
	if k := strings.IndexByte("btnvfr", c); k >= 0 {
		return append(out, "\b\t\n\v\f\r"[k]), i + 1, true
	}
	switch {
	case c == '\r' && l.byteAt(i+1) == '\n':
		return out, i + 2, true
	case c == 'x':
		if r := l.hex(i+1, 2); r >= 0 {
			return utf8.AppendRune(out, r), i + 3, true
		}
		return out, i + 1, false
	case c == 'u':
		if r, end := l.unicodeEscape(i); r >= 0 {
			return appendWTF8(out, r), end, true
		}
		return out, i + 1, false
	case isDigit(c):
		l.legacy = l.legacy || c != '0' || isDigit(l.byteAt(i+1))
		value := 0
		for end = i; end < i+3 && value < 0o40 && digitValue(l.byteAt(end)) < 8; end++ {
			value = value*8 + digitValue(l.src[end])
		}
		if end > i {
			return utf8.AppendRune(out, rune(value)), end, true
		}
	}
	r, size := l.runeAt(i)
	if !unicode.IsLineTerminator(r) {
		out = append(out, l.src[i:i+size]...)
	}
	return out, i + size, true
}

// hex returns the value of count hexadecimal digits, or -1 if they are not there or name no code point.
func (l *lexer) hex(i, count int) rune {
	var r rune
	for k := range count {
		digit := digitValue(l.byteAt(i + k))
		if r = r*16 + rune(digit); digit >= 16 || r > utf8.MaxRune {
			return -1
		}
	}
	return r
}

// unicodeEscape reads uXXXX or u{X...} at i. Its result is negative if neither is there.
func (l *lexer) unicodeEscape(i int) (r rune, end int) {
	if l.byteAt(i) != 'u' {
		return -1, i
	}
	if l.byteAt(i+1) != '{' {
		return l.hex(i+1, 4), i + 5
	}
	for end = i + 2; digitValue(l.byteAt(end)) < 16; {
		end++
	}
	if end == i+2 || l.byteAt(end) != '}' {
		return -1, i
	}
	return l.hex(i+2, end-i-2), end + 1
}

// appendWTF8 appends a code point, joining a trailing surrogate to a leading one before it.
func appendWTF8(out []byte, r rune) []byte {
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(out, r)
	}
	if n := len(out) - 3; r >= 0xDC00 && n >= 0 && out[n] == 0xED && out[n+1]&0xF0 == 0xA0 {
		lead := 0xD000 | rune(out[n+1]&0x3F)<<6 | rune(out[n+2]&0x3F)
		return utf8.AppendRune(out[:n], utf16.DecodeRune(lead, r))
	}
	return append(out, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
}

// rescanRegExp reads the regular expression that starts with the current "/" or "/=".
func (l *lexer) rescanRegExp() (pattern, flags string) {
	i, inClass, quoted := l.start+1, false, false
	for {
		r, size := l.runeAt(i)
		if size == 0 || unicode.IsLineTerminator(r) {
			l.fail(l.pos(), "Invalid regular expression: missing /")
		}
		if !quoted && r == '/' && !inClass {
			break
		}
		if !quoted && (r == '[' || r == ']') {
			inClass = r == '['
		}
		quoted = !quoted && r == '\\'
		i += size
	}
	for l.end = i + 1; asciiWordPart[l.byteAt(l.end)]; {
		l.end++
	}
	flags = l.src[i+1 : l.end]
	for k, flag := range flags {
		if !strings.ContainsRune("dgimsuvy", flag) || strings.ContainsRune(flags[:k], flag) ||
			flag == 'u' && strings.Contains(flags, "v") {
			l.fail(Pos(i+1+k), "Invalid regular expression flags")
		}
	}
	return l.src[l.start+1 : i], flags
}
