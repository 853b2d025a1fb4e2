from pbem.host.inbound.reply import Command, Reply


class Status(Command, frozen=True):
    verb = "STATUS"
    syntax = "STATUS"
    help = "Shows your sheet and the orders that stand."
    example = "STATUS"

    def run(self, reply: Reply) -> None:
        reply.receipt.wants_sheet = True
