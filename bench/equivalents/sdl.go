//go:build peers

package equivalents

// #cgo LDFLAGS: -lSDL2
// #include <SDL2/SDL.h>
import "C"

import (
	"image"
	"image/color"
	"unsafe"
)

// sdl is an input in SDL's types.
type sdl struct {
	input
	frame, sprite *C.SDL_Surface
}

func check(status C.int) {
	if status != 0 {
		panic(C.GoString(C.SDL_GetError()))
	}
}

func sdlRect(r image.Rectangle) *C.SDL_Rect {
	return &C.SDL_Rect{C.int(r.Min.X), C.int(r.Min.Y), C.int(r.Dx()), C.int(r.Dy())}
}

func setColors(s *C.SDL_Surface, first int, colors ...color.RGBA) {
	check(C.SDL_SetPaletteColors(s.format.palette, (*C.SDL_Color)(unsafe.Pointer(&colors[0])), C.int(first), C.int(len(colors))))
}

// newSurface needs a width that is a multiple of 4, so that SDL adds no padding.
func newSurface(m *image.Paletted) *C.SDL_Surface {
	s := C.SDL_CreateRGBSurfaceWithFormat(0, C.int(m.Rect.Dx()), C.int(m.Rect.Dy()), 8, C.SDL_PIXELFORMAT_INDEX8)
	copy(bytesAt((*byte)(s.pixels), len(m.Pix)), m.Pix)
	for i, c := range m.Palette {
		setColors(s, i, c.(color.RGBA))
	}
	return s
}

func pixels(s *C.SDL_Surface) []byte { return C.GoBytes(s.pixels, s.pitch*s.h) }

// blit calls SDL_BlitSurface, which is a macro for SDL_UpperBlit.
func (s sdl) blit() []byte {
	check(C.SDL_UpperBlit(s.sprite, nil, s.frame, sdlRect(s.stretched(100))))
	return pixels(s.frame)
}

func (s sdl) expand(format C.Uint32) []byte {
	deep := C.SDL_CreateRGBSurfaceWithFormat(0, s.frame.w, s.frame.h, 0, format)
	defer C.SDL_FreeSurface(deep)
	check(C.SDL_UpperBlit(s.frame, nil, deep, nil))
	return pixels(deep)
}

func (s sdl) stretch(percent int) []byte {
	check(C.SDL_SoftStretch(s.sprite, nil, s.frame, sdlRect(s.stretched(percent))))
	return pixels(s.frame)
}

var sdlCalls = map[string]func(sdl) []byte{
	"SDL_BlitSurface": sdl.blit,
	"SDL_SetColorKey": func(s sdl) []byte {
		check(C.SDL_SetColorKey(s.sprite, C.SDL_TRUE, 0))
		return s.blit()
	},
	"SDL_SetSurfaceRLE": func(s sdl) []byte {
		check(C.SDL_SetColorKey(s.sprite, C.SDL_TRUE, 0))
		check(C.SDL_SetSurfaceRLE(s.sprite, 1))
		return s.blit()
	},
	"SDL_SoftStretch 300%": func(s sdl) []byte { return s.stretch(300) },
	"SDL_SoftStretch 50%":  func(s sdl) []byte { return s.stretch(50) },
	"SDL_SoftStretch 200%": func(s sdl) []byte { return s.stretch(200) },
	"SDL_FillRect": func(s sdl) []byte {
		check(C.SDL_FillRect(s.frame, sdlRect(clip), fillIndex))
		return pixels(s.frame)
	},
	"SDL_SetClipRect": func(s sdl) []byte {
		C.SDL_SetClipRect(s.frame, sdlRect(clip))
		return s.blit()
	},
	"SDL_BlitSurface to RGB565":   func(s sdl) []byte { return s.expand(C.SDL_PIXELFORMAT_RGB565) },
	"SDL_BlitSurface to ARGB8888": func(s sdl) []byte { return s.expand(C.SDL_PIXELFORMAT_ARGB8888) },
	"SDL_SetPaletteColors": func(s sdl) []byte {
		setColors(s.frame, firstColor, s.colors...)
		return s.expand(C.SDL_PIXELFORMAT_RGB565)
	},
	"SDL_MapRGB": func(s sdl) (indices []byte) {
		for _, c := range s.colors {
			indices = append(indices, byte(C.SDL_MapRGB(s.frame.format, C.Uint8(c.R), C.Uint8(c.G), C.Uint8(c.B))))
		}
		return indices
	},
}

func runSDL(name string, in input) []byte {
	s := sdl{in, newSurface(in.frame), newSurface(in.sprite)}
	defer C.SDL_FreeSurface(s.frame)
	defer C.SDL_FreeSurface(s.sprite)
	return sdlCalls[name](s)
}
