//go:build peers

#include <SDL2/SDL.h>

#include "peers.h"

struct sdl {
	batch *b;
	SDL_Surface *frame, **sprites;
	int sprite_count;
};

static sdl *new_sdl(batch *b, SDL_Surface *frame, int sprite_count) {
	sdl *s = malloc(sizeof *s);
	*s = (sdl){b, frame, calloc(sprite_count, sizeof(void *)), sprite_count};
	return s;
}

static SDL_Surface *wrap(picture p) {
	return SDL_CreateRGBSurfaceWithFormatFrom(p.pix, p.width, p.height, 8, p.stride, SDL_PIXELFORMAT_INDEX8);
}

sdl *sdl_open(batch *b, int rle) {
	sdl *s = new_sdl(b, wrap(b->frame), b->sprite_count);
	for (int i = 0; i < b->sprite_count; i++) {
		// With one palette for all, SDL copies indices as they are.
		SDL_SetSurfacePalette(s->sprites[i] = wrap(b->sprites[i]), s->frame->format->palette);
		SDL_SetColorKey(s->sprites[i], b->keyed, 0);
		SDL_SetSurfaceRLE(s->sprites[i], rle);
	}
	return s;
}

void sdl_draw(sdl *s) {
	for (place *p = s->b->places; p < s->b->places + s->b->place_count; p++)
		SDL_BlitSurface(s->sprites[p->sprite], NULL, s->frame, &(SDL_Rect){p->x, p->y, 0, 0});
}

sdl *sdl_open_expand(frames *f, uint8_t *rgba) {
	sdl *s = new_sdl(NULL, SDL_CreateRGBSurfaceWithFormatFrom(f->dst, f->src.width, f->src.height, 8 * f->size, f->stride,
		f->size == 2 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGBA32), 1);
	s->sprites[0] = wrap(f->src);
	SDL_SetPaletteColors(s->sprites[0]->format->palette, (SDL_Color *)rgba, 0, 256);
	return s;
}

void sdl_expand(sdl *s, int count) {
	while (count--) SDL_BlitSurface(s->sprites[0], NULL, s->frame, NULL);
}

void sdl_close(sdl *s) {
	for (int i = 0; i < s->sprite_count; i++) SDL_FreeSurface(s->sprites[i]);
	SDL_FreeSurface(s->frame);
	free(s->sprites);
	free(s);
}
