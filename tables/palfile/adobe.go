package palfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
)

// Adobe's files are all big-endian.
var big = binary.BigEndian

func isACT(data []byte) bool {
	return len(data) == fullSize || len(data) == actSize && big.Uint16(data[fullSize:]) <= 256
}

func readACT(data []byte) ([]color.NRGBA, error) {
	if len(data) == fullSize {
		return readRGB(data)
	}
	if len(data) != actSize {
		return nil, fmt.Errorf("an ACT file has %d or %d bytes, not %d", fullSize, actSize, len(data))
	}
	count, transparent := int(big.Uint16(data[fullSize:])), int(big.Uint16(data[fullSize+2:]))
	if count > 256 {
		return nil, tooMany(count)
	} else if count == 0 {
		count = 256
	}
	colors := entries(data[:3*count], 3)
	// Aseprite writes 0 here whether there is a transparent entry or not.
	if transparent > 0 && transparent < count {
		colors[transparent].A = 0
	}
	return colors, nil
}

// An acoSwatch is a colour space and up to four values.
type acoSwatch struct {
	Space  uint16
	Values [4]uint16
}

// parseACO reads the first section of an ACO file. Version 2 has a name after each
// swatch, and may follow a section of version 1 that has the same colours.
func parseACO(data []byte) (swatches []acoSwatch, ok bool) {
	if len(data) < 4 {
		return nil, false
	}
	version, count, rest := big.Uint16(data), big.Uint16(data[2:]), data[4:]
	if version != 1 && version != 2 || count == 0 {
		return nil, false
	}
	for range count {
		var s acoSwatch
		n, err := binary.Decode(rest, big, &s)
		if err != nil {
			return nil, false
		}
		swatches, rest = append(swatches, s), rest[n:]
		if version == 2 {
			if len(rest) < 4 || uint64(big.Uint32(rest)) > uint64(len(rest)-4)/2 {
				return nil, false
			}
			rest = rest[4+2*big.Uint32(rest):]
		}
	}
	if len(rest) < 4 {
		return swatches, len(rest) == 0
	}
	// Photoshop ends version 2 with a block that groups the swatches.
	return swatches, version == 1 && big.Uint16(rest) == 2 && big.Uint16(rest[2:]) == count || string(rest[:4]) == "8BIM"
}

func isACO(data []byte) bool {
	_, ok := parseACO(data)
	return ok
}

func readACO(data []byte) (colors []color.NRGBA, err error) {
	swatches, ok := parseACO(data)
	if !ok {
		return nil, errors.New("the file is not ACO swatches, or has been cut short")
	}
	const rgb, hsb, cmyk, lab, gray = 0, 1, 2, 7, 8
	for i, s := range swatches {
		x, y, z := s.Values[0], s.Values[1], s.Values[2]
		var c color.NRGBA
		switch s.Space {
		case rgb:
			c = color.NRGBA{uint8(x >> 8), uint8(y >> 8), uint8(z >> 8), 0xff}
		case hsb:
			c = fromHSB(float64(x)/0xffff, float64(y)/0xffff, float64(z)/0xffff)
		case lab:
			c = fromLab(float64(x)/100, float64(int16(y))/100, float64(int16(z))/100)
		case gray:
			light := 1 - float64(x)/10000 // the value is the share of black
			c = fromFractions(light, light, light)
		case cmyk:
			return nil, notRGB(i, "CMYK")
		default:
			return nil, notRGB(i, fmt.Sprintf("colour space %d", s.Space))
		}
		colors = append(colors, c)
	}
	return colors, nil
}

func notRGB(index int, space string) error {
	return fmt.Errorf("swatch %d is in %s, which has no one RGB value; save the swatches as RGB", index+1, space)
}

var errShortASE = errors.New("the ASE file has been cut short")

func readASE(data []byte) (colors []color.NRGBA, err error) {
	if len(data) < 12 || string(data[:4]) != "ASEF" {
		return nil, errors.New("the file does not have the header of Adobe swatch exchange")
	}
	const colorBlock = 1 // the others start and end groups
	rest := data[12:]
	for range big.Uint32(data[8:]) {
		if len(rest) < 6 || uint64(big.Uint32(rest[2:])) > uint64(len(rest)-6) {
			return nil, errShortASE
		}
		kind, block := big.Uint16(rest), rest[6:][:big.Uint32(rest[2:])]
		if rest = rest[6+len(block):]; kind == colorBlock {
			c, err := aseColor(block, len(colors))
			if err != nil {
				return nil, err
			}
			colors = append(colors, c)
		}
	}
	return colors, nil
}

// aseColor reads a block that holds a name in UTF-16, a colour model and its values.
func aseColor(block []byte, index int) (color.NRGBA, error) {
	if len(block) < 2 || len(block) < 2+2*int(big.Uint16(block))+4 {
		return color.NRGBA{}, errShortASE
	}
	block = block[2+2*int(big.Uint16(block)):]
	model, values := string(block[:4]), block[4:]
	var v [3]float32
	switch model {
	case "RGB ", "LAB ":
		if _, err := binary.Decode(values, big, v[:]); err != nil {
			return color.NRGBA{}, errShortASE
		}
	case "Gray":
		if _, err := binary.Decode(values, big, v[:1]); err != nil {
			return color.NRGBA{}, errShortASE
		}
		v[1], v[2] = v[0], v[0]
	default:
		return color.NRGBA{}, notRGB(index, fmt.Sprintf("%q", model))
	}
	if model == "LAB " {
		return fromLab(100*float64(v[0]), float64(v[1]), float64(v[2])), nil
	}
	return fromFractions(float64(v[0]), float64(v[1]), float64(v[2])), nil
}
