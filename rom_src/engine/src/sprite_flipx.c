#include <engine/sprite.h>

void sprite_draw_flipx(const Sprite *sprite, const metasprite_t *frame) {
    // The mirror image of an object at x is at this less x, in OAM's coordinates.
    uint8_t axis = (uint8_t)(sprite->x * 2) + DEVICE_SPRITE_PX_OFFSET_X;
    OAM_item_t *object = (OAM_item_t *)shadow_OAM + sprite->slot;
    sprite_draw(sprite, frame);
    for (; frame->dy != metasprite_end; frame++, object++) {
        object->x = axis - object->x;
        object->prop ^= S_FLIPX;
    }
}
