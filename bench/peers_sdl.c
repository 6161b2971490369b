//go:build peers

#include <SDL2/SDL.h>

#include "peers.h"

struct sdl {
	drawing *d;
	SDL_Surface *frame, **sprites;
	int sprite_count;
};

static sdl *new_sdl(drawing *d, SDL_Surface *frame, int sprite_count) {
	sdl *s = malloc(sizeof *s);
	*s = (sdl){d, frame, calloc(sprite_count, sizeof(void *)), sprite_count};
	return s;
}

static SDL_Surface *wrap(picture p) {
	return SDL_CreateRGBSurfaceWithFormatFrom(p.pix, p.width, p.height, 8, p.stride, SDL_PIXELFORMAT_INDEX8);
}

sdl *sdl_open(drawing *d, int rle) {
	sdl *s = new_sdl(d, wrap(d->frame), d->sprite_count);
	for (int i = 0; i < d->sprite_count; i++) {
		// With one palette for all, SDL copies indices as they are.
		SDL_SetSurfacePalette(s->sprites[i] = wrap(d->sprites[i]), s->frame->format->palette);
		SDL_SetColorKey(s->sprites[i], d->op & KEY, 0);
		SDL_SetSurfaceRLE(s->sprites[i], rle);
	}
	return s;
}

void sdl_draw(sdl *s) {
	for (place *p = s->d->places; p < s->d->places + s->d->place_count; p++)
		SDL_BlitSurface(s->sprites[p->sprite], NULL, s->frame, &(SDL_Rect){p->x, p->y, 0, 0});
}

sdl *sdl_open_expand(expansion *e, uint8_t *rgba) {
	sdl *s = new_sdl(NULL, SDL_CreateRGBSurfaceWithFormatFrom(e->dst, e->src.width, e->src.height, 8 * e->size, e->stride,
		e->size == 2 ? SDL_PIXELFORMAT_RGB565 : SDL_PIXELFORMAT_RGBA32), 1);
	s->sprites[0] = wrap(e->src);
	SDL_SetPaletteColors(s->sprites[0]->format->palette, (SDL_Color *)rgba, 0, 256);
	SDL_SetColorKey(s->sprites[0], e->keyed, 0);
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
