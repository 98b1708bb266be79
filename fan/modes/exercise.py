"""What a puzzle and a drill have in common: a board set for the player, apart from their game."""

from abc import abstractmethod
from functools import partial

from fan.language import _
from fan.modes.mode import Mode
from fan.modes.scene import Button
from fan.tree import Node


class Exercise(Mode):
    @abstractmethod
    def skip(self) -> None:
        """Gives it up, and opens the next puzzle."""

    def share(self) -> None:
        link = self.link()._replace(played=None)
        self.modes.host.share(link, _("Copied a link to this puzzle."))

    def has_played(self, node: Node) -> bool:
        return node.leads_to(self.node)

    def more_button(self) -> Button:
        return Button(_("More"), partial(self.modes.open_dialog, "puzzle-menu"), icon="ellipsis")

    def leave_button(self, icon: str = "x") -> Button:
        return Button(_("Back to my game"), partial(self.modes.close_to_depth, 0), icon=icon)
