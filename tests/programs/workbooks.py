"""Writes the smallest .xlsx and .ods workbooks that ECMA-376 and OpenDocument allow."""

import io
import zipfile
from dataclasses import dataclass
from datetime import date
from xml.sax.saxutils import escape, quoteattr

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


@dataclass
class Formula:
    text: str
    value: float | None


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def xlsx_cell(place, cell, strings):
    if cell is None:
        return ""
    if isinstance(cell, Formula):
        value = "" if cell.value is None else f"<v>{cell.value}</v>"
        return f'<c r="{place}"><f>{cell.text}</f>{value}</c>'
    if isinstance(cell, date):
        return f'<c r="{place}" s="1"><v>{(cell - date(1899, 12, 30)).days}</v></c>'
    if isinstance(cell, str):
        strings.append(f"<si><t>{escape(cell)}</t></si>")
        return f'<c r="{place}" t="s"><v>{len(strings) - 1}</v></c>'
    return f'<c r="{place}"><v>{cell}</v></c>'


def xlsx(sheets, settings=""):
    parts, strings, listed = {}, [], ""
    links = [("styles", "styles.xml"), ("sharedStrings", "sharedStrings.xml")]
    for name, table in sheets.items():
        listed += f'<sheet name={quoteattr(name)} sheetId="{len(links)}" r:id="r{len(links)}"/>'
        links.append(("worksheet", f"worksheets/{len(links)}.xml"))
        data = "".join(
            f'<row r="{i}">'
            + "".join(xlsx_cell(f"{chr(65 + j)}{i}", cell, strings) for j, cell in enumerate(row))
            + "</row>"
            for i, row in enumerate(table, 1)
        )
        parts[f"xl/{links[-1][1]}"] = f"<worksheet {MAIN}><sheetData>{data}</sheetData></worksheet>"
    related = "".join(
        f'<Relationship Id="r{i}" Type="{OFFICE}/{kind}" Target="{target}"/>'
        for i, (kind, target) in enumerate(links)
    )
    styles = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    book = f"<sheets>{listed}</sheets>{settings}"
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{related}</Relationships>"
    parts["xl/workbook.xml"] = f'<workbook {MAIN} xmlns:r="{OFFICE}">{book}</workbook>'
    parts["xl/styles.xml"] = f"<styleSheet {MAIN}>{styles}</styleSheet>"
    parts["xl/sharedStrings.xml"] = f"<sst {MAIN}>{''.join(strings)}</sst>"
    return zipped(parts)


def ods_cell(cell):
    formula = ""
    if isinstance(cell, Formula):
        formula, cell = f' table:formula="of:={cell.text}"', cell.value
    if isinstance(cell, str):
        value = f' office:value-type="string"><text:p>{escape(cell)}</text:p>'
    elif isinstance(cell, date):
        value = f' office:value-type="date" office:date-value="{cell}">'
    else:
        value = ">" if cell is None else f' office:value-type="float" office:value="{cell}">'
    return f"<table:table-cell{formula}{value}</table:table-cell>"


def ods(sheets, repeats=1):
    """Each row stands for so many."""
    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>"
        + "".join(f"{start}{''.join(map(ods_cell, row))}</table:table-row>" for row in table)
        + "</table:table>"
        for name, table in sheets.items()
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )
