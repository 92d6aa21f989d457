"""What a row of the turn order shows, where its parts are, and how it is painted."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter

from gmscreen.features.fight.initiative import StartFight
from gmscreen.formatting import signed
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.status import hit_points
from gmscreen.model.turns import caught_unawares, fighters
from gmscreen.table.table import Table
from gmscreen.table.targeting import PowerRoll

from ... import icons, theme
from ...widgets.nicknames import name_within
from ...widgets.states import Badge, fight_badges
from ...widgets.text import CENTRE, LEFT, badge_width, draw_badge, draw_line, fitted

WAITING = Badge("Waiting", "moderate", "note", tip="Has delayed the turn. Click to act now")
SURPRISED = Badge("Surprised", "weak", "note", tip="Has no turn in the surprise round")
_BADGE_SCALE = 0.85
_GAP = 4


class FighterRow(NamedTuple):
    """With no fight there is no `initiative`, and the row only keeps the wounds."""

    who: int
    name: str
    badges: tuple[Badge, ...]
    hit_points: str
    share: float | None  # of the maximum, if there is one
    is_dead: bool
    initiative: int | None = None
    acts: bool = False
    is_selected: bool = False
    is_target: bool = False


class FighterRows:
    """Makes the rows. What they say of each character is kept for as long as only the turn changes."""

    def __init__(self) -> None:
        self._made_from: object = None
        self._plain: dict[int, FighterRow] = {}

    def of(self, table: Table) -> Iterator[FighterRow]:
        """The turn order or, with no fight, everyone who is here."""
        campaign = table.campaign
        fight = campaign.scene.fight
        self._catch_up(campaign)
        order = {fighter.who: fighter for fighter in fighters(campaign)}
        selected = table.ids
        targets = table.roll.aimed_at() if table.roll and (fight or isinstance(table.roll, PowerRoll)) else ()
        surprised = surprised_ids(table)
        for who in order if fight else [each.id for each in campaign.present]:
            fighter = order.get(who)
            waiting = (WAITING,) if fighter and fighter.delaying else ()
            caught = (SURPRISED,) if who in surprised else ()
            yield self._plain[who]._replace(
                initiative=fighter.initiative if fighter else None,
                badges=(*caught, *waiting, *self._plain[who].badges),
                acts=fight is not None and fight.turn == who,
                is_selected=who in selected,
                is_target=who in targets,
            )

    def _catch_up(self, campaign: Campaign) -> None:
        scene = replace(campaign.scene, fight=None)
        made_from = (campaign.cast, scene, campaign.elsewhere, campaign.road, campaign.day, campaign.rules)
        if made_from != self._made_from:
            self._made_from = made_from
            self._plain = {who.id: _plain_row(campaign, who) for who in campaign.present}


def _plain_row(campaign: Campaign, who: Character) -> FighterRow:
    shown = tuple(fight_badges(campaign, who))
    body = who.body
    share = min(1, max(0, body.hit_points or 0) / body.max_hit_points) if body.max_hit_points else None
    return FighterRow(who.id, who.name, shown, hit_points(who), share, is_dead=who.health.life == "dead")


def surprised_ids(table: Table) -> frozenset[int]:
    """Who is surprised in this round, or would be if the fight began now."""
    campaign = table.campaign
    if fight := campaign.scene.fight:
        return frozenset(each.who for each in fight.order if each.surprised and fight.round == 0)
    if isinstance(table.roll, StartFight):
        return table.roll.surprised_ids(campaign)
    return frozenset(who.id for who in caught_unawares(campaign))


class PlacedBadge(NamedTuple):
    """A badge as it fits the row. With no `badge` it is the count of those that do not fit."""

    box: QRect
    text: str
    badge: Badge | None


class RowParts(NamedTuple):
    initiative: QRect
    name: QRect
    badges: list[PlacedBadge]
    more: QRect  # the ⋯, or the mark of a target
    hit_points: QRect
    wounds: QRect


def parts_of(row: FighterRow, box: QRect) -> RowParts:
    def column(left: int, width: int) -> QRect:
        return QRect(left, box.top(), width, box.height())

    inset = max(2, (box.height() - theme.em(2)) // 2)
    wounds = column(box.right() - theme.em(3.4), theme.em(3)).adjusted(0, inset, 0, -inset)
    meter = column(wounds.left() - theme.em(6), theme.em(5.5))
    more = column(meter.left() - theme.em(1.9), theme.em(1.7))
    initiative = column(box.left() + theme.em(0.5), 0 if row.initiative is None else theme.em(2.1))
    left = initiative.right() + 1
    room = more.left() - left
    whole_name = theme.metrics(bold=row.acts).horizontalAdvance(row.name) + 1
    metrics = theme.metrics(_BADGE_SCALE)
    # A long name gives way to the first badge, and to the count of the others.
    wanted = sum(badge_width(text, metrics) + _GAP for text in _fewest_texts(row.badges))
    width = min(whole_name, max(room - wanted - _GAP, room * 2 // 5))
    placed = _placed(row.badges, column(left + width + _GAP, room - width - _GAP), metrics)
    # Whatever the badges leave goes back to the name.
    spare = min(whole_name - width, max(0, left + room - placed[-1].box.right())) if placed else 0
    placed = [each._replace(box=each.box.translated(spare, 0)) for each in placed]
    return RowParts(initiative, column(left, width + spare), placed, more, meter, wounds)


def _fewest_texts(shown: tuple[Badge, ...]) -> list[str]:
    return [badge.brief or badge.text for badge in shown[:1]] + ([f"+{len(shown) - 1}"] if shown[1:] else [])


def _placed(shown: tuple[Badge, ...], room: QRect, metrics: QFontMetrics) -> list[PlacedBadge]:
    """As many badges as fit: whole if they can be, then brief with a count of the rest, and then one that is cut."""
    ways = [[(badge.text, badge) for badge in shown]]
    for kept in range(len(shown), 0, -1):
        ways.append([(badge.brief or badge.text, badge) for badge in shown[:kept]])
    for first in shown[:1]:
        taken = sum(badge_width(text, metrics) + _GAP for text in _fewest_texts(shown)[1:])
        letters_room = room.width() - taken - badge_width("", metrics) - 2
        if letters_room > theme.em(2):
            ways.append([(fitted(first.brief or first.text, metrics, letters_room), first)])
    ways.append([])
    placed: list[PlacedBadge] = []
    for way in ways:
        rest = [(f"+{len(shown) - len(way)}", None)] if len(way) < len(shown) else []
        placed = []
        left = room.left()
        for text, badge in (*way, *rest):
            placed.append(PlacedBadge(QRect(left, room.top(), badge_width(text, metrics), room.height()), text, badge))
            left = placed[-1].box.right() + _GAP
        if left - _GAP <= room.right():
            break
    return placed


def paint(painter: QPainter, box: QRect, row: FighterRow, is_hovered: bool) -> None:
    parts = parts_of(row, box)
    if row.acts or row.is_selected or is_hovered:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("chosen" if row.is_selected else "control"))
        painter.drawRoundedRect(box.adjusted(0, 1, 0, -1), 6, 6)
    if row.acts:
        painter.setBrush(theme.colour("accent"))
        painter.drawRoundedRect(QRect(box.left(), box.top() + 6, 3, box.height() - 12), 1.5, 1.5)
    painter.setFont(theme.font(bold=row.acts))
    if row.initiative is not None:
        painter.setPen(theme.colour("text" if row.acts else "muted"))
        painter.drawText(parts.initiative, LEFT, signed(row.initiative).removeprefix("+"))
    painter.setPen(theme.colour("muted" if row.is_dead else "text"))
    draw_line(painter, parts.name, name_within(row.name, painter.fontMetrics(), parts.name.width()))
    painter.setFont(theme.font(_BADGE_SCALE))
    for placed in parts.badges:
        tone = placed.badge.tone if placed.badge else "muted"
        draw_badge(painter, placed.box.left(), box.center().y() + 1, placed.text, tone)
    if row.is_target or is_hovered or row.is_selected:
        side = theme.em(1.1)
        place = QRectF(parts.more.center().x() - side / 2, box.center().y() + 1 - side / 2, side, side)
        is_marked = row.is_target
        icons.draw(painter, place, "crosshair" if is_marked else "ellipsis", "failure" if is_marked else "muted")
    _paint_hit_points(painter, parts.hit_points, row)
    painter.setPen(theme.colour("line"))
    painter.setBrush(theme.colour("field"))
    painter.drawRoundedRect(parts.wounds.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
    painter.setPen(theme.colour("muted"))
    painter.drawText(parts.wounds, CENTRE, "±")


def _paint_hit_points(painter: QPainter, box: QRect, row: FighterRow) -> None:
    painter.setFont(theme.font(0.92))
    if row.share is None:
        painter.setPen(theme.colour("muted"))
        draw_line(painter, box, row.hit_points or "set hp")
        return
    if painter.fontMetrics().horizontalAdvance(row.hit_points) > box.width():
        painter.setFont(theme.font(0.8))
    line = box.adjusted(0, 0, 0, -theme.em(0.5))
    now, of, rest = row.hit_points.partition(" of ")
    if painter.fontMetrics().horizontalAdvance(row.hit_points) > box.width():
        of = "/"
    painter.setPen(theme.colour("muted" if row.is_dead else "text"))
    painter.drawText(line, LEFT, now)
    painter.setPen(theme.colour("muted"))
    draw_line(painter, line.adjusted(painter.fontMetrics().horizontalAdvance(now), 0, theme.em(0.4), 0), of + rest)
    bar = QRectF(box.left(), box.center().y() + theme.em(0.65), box.width(), 3)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("line"))
    painter.drawRoundedRect(bar, 1.5, 1.5)
    bar.setWidth(box.width() * row.share)
    painter.setBrush(theme.colour("strong" if row.share > 0.5 else "weak" if row.share > 0.25 else "failure"))
    painter.drawRoundedRect(bar, 1.5, 1.5)
