def test_a_sprite_keeps_to_its_own_slots(dmg):
    def shown():
        dmg.step()
        return {(each.slot, each.x, each.y) for each in dmg.screen.sprites}

    first, second = dmg.vars.heroes
    first.x, first.y, second.x, second.y = 20, 30, 252, 100
    large, small = dmg.vars.hero_metasprites
    dmg.call("sprite_draw", second, small)
    dmg.call("sprite_draw", first, large)
    assert shown() == {(0, 20, 30), (1, 28, 30), (2, 20, 38), (3, 28, 38), (4, -4, 100)}
    first.tile, first.props = 40, 0x13
    dmg.call("sprite_draw", first, small)
    assert shown() == {(0, 20, 30), (4, -4, 100)}
    assert (dmg.screen.oam[0].tile, dmg.screen.oam[0].attributes) == (40, 0x13)
    dmg.call("sprite_hide", first)
    assert shown() == {(4, -4, 100)}


def test_a_mirrored_sprite_swaps_sides_about_its_pivot(dmg):
    hero = dmg.vars.heroes[1]
    hero.x, hero.y = 150, 30
    dmg.call("sprite_draw_flipx", hero, dmg.vars.hero_metasprites[0])
    dmg.step()
    shown = [(each.slot, each.x, each.y, each.flip_x) for each in dmg.screen.sprites]
    assert shown == [(4, 142, 30, 1), (5, 134, 30, 1), (6, 142, 38, 1), (7, 134, 38, 1)]
