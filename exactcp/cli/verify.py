"""`exactcp verify`: re-check a certificate with the stand-alone checker."""

from argparse import ArgumentParser, Namespace

from exactcp.checker import main


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments."""
    parser.add_argument("file", metavar="FILE", help="a certificate, as --certificate or certificate.save() writes it")


def run(arguments: Namespace) -> int:
    """Print each statement that the certificate proves."""
    return main([arguments.file])
