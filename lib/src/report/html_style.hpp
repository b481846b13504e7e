#pragma once

#include <string_view>

namespace kybos::render {

// Everything is scoped to one class, so that a notebook's own styles are left alone.
inline constexpr std::string_view html_style = R"(<style>
.kybos{font:16px/1.45 system-ui,sans-serif;color:#1a1a1a;background:#fff;max-width:72rem;
  margin:auto;padding:.25rem .5rem;overflow-wrap:anywhere}
.kybos h1{font-size:1.7rem;line-height:1.15;margin:.5rem 0}
.kybos h2{font-size:1.3rem;line-height:1.2;margin:0}
.kybos h3{font-size:1.1rem;margin:0}
.kybos p,.kybos ul{margin:.5rem 0;max-width:46rem}
.kybos li{margin:.2rem 0}
.kybos a{color:#005a8f}
.kybos nav,.kybos .aside,.kybos figcaption{color:#555;font-size:.9rem}
.kybos section{margin-top:1.5rem}
.kybos .chapter,.kybos .card{padding-top:.7rem;border-top:1px solid #bbb}
.kybos .chapter{margin-top:2.2rem}
.kybos>h1+section:first-of-type{margin-top:0}
.kybos .cards,.kybos .charts{display:grid;gap:1rem 2rem;margin-top:.6rem;
  grid-template-columns:repeat(auto-fill,minmax(min(21rem,100%),1fr))}
.kybos .charts{grid-template-columns:repeat(auto-fill,minmax(min(20rem,100%),27rem))}
.kybos .card{margin-top:.3rem;break-inside:avoid}
.kybos .card ul{list-style:none;padding:0}
.kybos figure{margin:0;break-inside:avoid}
.kybos svg{display:block;width:100%;height:auto}
.kybos .scroll{overflow-x:auto;margin:1rem 0}
.kybos table{border-collapse:collapse;font-size:.9rem;font-variant-numeric:tabular-nums;
  overflow-wrap:normal}
.kybos caption{text-align:left;font-weight:600;padding:.2rem 0;min-width:15rem;
  max-width:90vw}
.kybos th,.kybos td{padding:.15rem .45rem;text-align:left;border-bottom:1px solid #e2e2e2}
.kybos thead th{border-bottom-color:#555}
.kybos tbody th{font-weight:400}
.kybos .number{text-align:right;white-space:nowrap}
.kybos thead .number{white-space:normal}
.kybos .sweep{display:flex;flex-wrap:wrap;align-items:flex-start;column-gap:1.5rem}
.kybos .sweep>p,.kybos .sweep>ul{flex:100%;max-width:none}
.kybos .sweep>.scroll{max-width:100%;max-height:25rem;margin:.5rem 0}
.kybos .sweep>.charts{flex:20rem}
.kybos .sweep thead th{position:sticky;top:0;max-width:7rem;background:#fff;vertical-align:bottom}
.kybos .bar{font-size:1rem;height:.7rem;background:#0072b2;print-color-adjust:exact;
  -webkit-print-color-adjust:exact}
@media(max-width:30rem){
  .kybos h1{font-size:1.35rem}
  .kybos h2{font-size:1.15rem}
  .kybos table{font-size:.8rem}
  .kybos th,.kybos td{padding:.15rem .25rem}}
@media print{
  .kybos{font-size:11pt}
  .kybos h2,.kybos h3,.kybos caption{break-after:avoid}
  .kybos nav,.kybos .files,.kybos figcaption a{display:none}
  .kybos .scroll{overflow:visible}
  .kybos .cards,.kybos .charts{grid-template-columns:1fr 1fr}
  .kybos .card .charts{display:block}
  .kybos table{font-size:8pt;overflow-wrap:anywhere}
  .kybos .sweep>.scroll{max-height:none}
  .kybos .bar{font-size:.3rem}
  .kybos tr{break-inside:avoid}}
</style>
)";

}  // namespace kybos::render
