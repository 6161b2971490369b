package main

import (
	"fmt"
	"io"
	"os"
	"unsafe"
)

// A device is a framebuffer's memory, and its answers to the requests of <linux/fb.h>.
type device interface {
	io.ReaderAt
	io.WriterAt
	ioctl(request uintptr, answer unsafe.Pointer) error
}

type deviceFile struct{ *os.File }

const (
	getVariableInfo = 0x4600 // FBIOGET_VSCREENINFO
	getFixedInfo    = 0x4602 // FBIOGET_FSCREENINFO
)

// variableInfo is struct fb_var_screeninfo.
type variableInfo struct {
	Width, Height           uint32
	_, _                    uint32
	XOffset, YOffset        uint32
	BitsPerPixel, Grayscale uint32
	Red, Green, Blue, _     bitField
	_                       [20]uint32
}

// bitField is struct fb_bitfield: where a channel lies in a pixel.
type bitField struct{ Offset, Length, _ uint32 }

// fixedInfo is struct fb_fix_screeninfo.
type fixedInfo struct {
	_                  [16]byte
	_                  uintptr
	_, Type, _, Visual uint32
	_                  [3]uint16
	LineLength         uint32
	_                  uintptr
	_                  [2]uint32
	_                  [3]uint16
}

type screen struct {
	variableInfo
	fixedInfo
}

// describe asks for a device's layout, and fails unless blit8 can expand to it.
func describe(d device) (*screen, error) {
	s := new(screen)
	err := d.ioctl(getVariableInfo, unsafe.Pointer(&s.variableInfo))
	if err == nil {
		err = d.ioctl(getFixedInfo, unsafe.Pointer(&s.fixedInfo))
	}
	const packedPixels, trueColor, directColor = 0, 2, 4
	switch {
	case err != nil:
		return nil, fmt.Errorf("not a framebuffer: %w", err)
	case s.BitsPerPixel != 16 && s.BitsPerPixel != 32:
		return nil, fmt.Errorf("the screen has %d bits a pixel, not 16 or 32; fbset -depth can change that", s.BitsPerPixel)
	case s.Type != packedPixels || s.Visual != trueColor && s.Visual != directColor || s.Grayscale != 0:
		return nil, fmt.Errorf("the screen's pixels are not packed RGB")
	case s.Width == 0 || s.Height == 0 || s.LineLength < s.Width*s.BitsPerPixel/8:
		return nil, fmt.Errorf("the screen is %d×%d, with lines of %d bytes", s.Width, s.Height, s.LineLength)
	}
	return s, nil
}
