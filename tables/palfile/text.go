package palfile

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A line is one that is not blank, trimmed and in lower case.
type line struct {
	number int
	text   string
}

func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", l.number, fmt.Sprintf(format, args...))
}

const dosEndOfFile = "\x1a"

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func decodeText(data []byte) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), string(data)) // bad bytes become U+FFFD
	return strings.TrimSuffix(text, dosEndOfFile)
}

func splitLines(data []byte) (lines []line) {
	for i, s := range strings.Split(lineEnds.Replace(decodeText(data)), "\n") {
		if s = strings.ToLower(strings.TrimSpace(s)); s != "" {
			lines = append(lines, line{i + 1, s})
		}
	}
	return lines
}

const gimpHeading, jascHeading = "gimp palette", "jasc-pal"

// afterHeading returns the lines after the first, and reports whether that is the heading.
func afterHeading(data []byte, heading string) (rest []line, ok bool) {
	lines := splitLines(data)
	if len(lines) == 0 || strings.Join(strings.Fields(lines[0].text), " ") != heading {
		return nil, false
	}
	return lines[1:], true
}

// textFormat recognises a heading, or a first hex colour.
func textFormat(data []byte) (f Format, ok bool) {
	if _, ok := afterHeading(data, gimpHeading); ok {
		return GIMP, true
	}
	if _, ok := afterHeading(data, jascHeading); ok {
		return JASC, true
	}
	colors, _ := readHex(data)
	return Hex, len(colors) > 0
}

// readable reports whether data is text: it has no control characters, and is
// mostly ASCII or was UTF-8 to begin with. Raw colours hardly ever are.
func readable(data []byte) bool {
	text := decodeText(data)
	nonASCII := 0
	for _, b := range []byte(text) {
		if b < ' ' && b != '\t' && b != '\r' && b != '\n' {
			return false
		}
		nonASCII += int(b >> 7)
	}
	return nonASCII <= len(text)/4 || utf8.Valid(data)
}

func readGIMP(data []byte) (colors []color.NRGBA, err error) {
	lines, ok := afterHeading(data, gimpHeading)
	if !ok {
		return nil, errors.New(`the file does not start with "GIMP Palette"`)
	}
	channels := 3
	for _, l := range lines {
		name, value, _ := strings.Cut(l.text, ":")
		switch name, value = strings.TrimSpace(name), strings.TrimSpace(value); {
		case l.text[0] == '#' || name == "name" || name == "columns":
		case name == "channels" && (value == "rgb" || value == "rgba"):
			channels = len(value)
		default:
			c, err := l.decimals(channels) // what follows them is the colour's name
			if err != nil {
				return nil, err
			}
			colors = append(colors, c)
		}
	}
	return colors, nil
}

func readJASC(data []byte) (colors []color.NRGBA, err error) {
	lines, ok := afterHeading(data, jascHeading)
	if !ok {
		return nil, errors.New(`the file does not start with "JASC-PAL"`)
	}
	if len(lines) < 2 {
		return nil, errors.New("the JASC file ends before its count of colours")
	}
	if lines[0].text != "0100" {
		return nil, lines[0].errorf("the JASC version is %.20q, not 0100", lines[0].text)
	}
	for _, l := range lines[2:] {
		channels := len(strings.Fields(l.text))
		if channels > 4 {
			return nil, l.errorf("%.40q has more than four values", l.text)
		}
		c, err := l.decimals(max(channels, 3))
		if err != nil {
			return nil, err
		}
		colors = append(colors, c)
	}
	if count, err := strconv.Atoi(lines[1].text); err != nil || count != len(colors) {
		return nil, lines[1].errorf("the count is %.20q, but %d colours follow", lines[1].text, len(colors))
	}
	return colors, nil
}

// decimals reads a colour from the first three or four words.
func (l line) decimals(channels int) (color.NRGBA, error) {
	words, values := strings.Fields(l.text), [4]uint8{3: 0xff}
	if len(words) < channels {
		return color.NRGBA{}, l.errorf("%.40q is not %d numbers", l.text, channels)
	}
	for i, word := range words[:channels] {
		v, err := strconv.ParseUint(word, 10, 8)
		if err != nil {
			return color.NRGBA{}, l.errorf("%.20q is not a whole number from 0 to 255", word)
		}
		values[i] = uint8(v)
	}
	return color.NRGBA{values[0], values[1], values[2], values[3]}, nil
}

// readHex returns the colours before an error too, as a sign that this is text.
func readHex(data []byte) (colors []color.NRGBA, err error) {
	for _, l := range splitLines(data) {
		entry, _, _ := strings.Cut(l.text, ";")
		if entry = strings.TrimSpace(entry); entry == "" || strings.Fields(entry)[0] == "#" {
			continue
		}
		digits, css := strings.CutPrefix(entry, "#")
		if !css {
			digits = strings.TrimPrefix(entry, "0x")
		}
		v, err := strconv.ParseUint(digits, 16, 32)
		switch {
		case err != nil || len(digits) != 6 && len(digits) != 8:
			return colors, l.errorf("%.40q is not a hex colour such as RRGGBB, and the file has no GIMP or JASC heading", entry)
		case len(digits) == 6:
			v |= 0xff << 24
		case css:
			return colors, l.errorf("%q could be #RRGGBBAA or #AARRGGBB; write AARRGGBB without the #", entry)
		}
		colors = append(colors, color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), uint8(v >> 24)})
	}
	return colors, nil
}
