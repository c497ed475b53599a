// The page's own words, in Traditional and then Simplified Chinese. Steward's come translated from the server.
const CHINESE = {
  "playground": ["試用場", "试用场"],
  "Act as": ["扮演", "扮演"],
  "Run a sample script": ["執行範例指令碼", "运行示例脚本"],
  "Run a sample coding agent": ["執行範例程式代理", "运行示例编程智能体"],
  "A sample coding agent, in the place of Claude Code. It runs nothing.": [
    "代替 Claude Code 的範例程式代理，不會真的執行任何指令。",
    "代替 Claude Code 的示例编程智能体，不会真的运行任何命令。",
  ],
  "Open Etna's calendar": ["開啟 Etna 的行事曆", "打开 Etna 的日历"],
  "Tomorrow in Etna's own calendar. Click an hour to add or delete an event, as in Outlook.": [
    "Etna 自己的行事曆（明天）。點選時段即可新增或刪除活動，就像在 Outlook 中一樣。",
    "Etna 自己的日历（明天）。点选时段即可添加或删除活动，就像在 Outlook 中一样。",
  ],
  "Handle a customer's complaint in #support": ["到 #support 處理顧客的投訴", "到 #support 处理顾客的投诉"],
  "These mails are made up. Choose “Handle with Steward” in the ⋮ menu of one. Its card comes by direct message.": [
    "這些來信是虛構的。在其中一封的 ⋮ 選單中選擇「Handle with Steward」，卡片會以私訊送達。",
    "这些来信是虚构的。在其中一封的 ⋮ 菜单中选择“Handle with Steward”，卡片会通过私信送达。",
  ],
  "More actions": ["更多動作", "更多操作"],
  "Customer's inbox": ["顧客的收件匣", "顾客的收件箱"],
  "Customer's inbox. No mail leaves this computer.": ["顧客的收件匣。郵件不會離開這台電腦。", "顾客的收件箱。邮件不会离开这台电脑。"],
  "No mail yet. Steward writes only after the money has moved.": [
    "還沒有郵件。款項處理完成後，Steward 才會寄信。",
    "还没有邮件。款项处理完成后，Steward 才会发信。",
  ],
  "From": ["寄件者", "发件人"],
  "To": ["收件者", "收件人"],
  "Free": ["有空", "空闲"],
  "Asked to run": ["請求執行", "请求运行"],
  "Waiting for approval. Try Edit on the card.": ["等待核准中。試試卡片上的「編輯」。", "等待审批中。试试卡片上的“编辑”。"],
  "Allowed to run": ["獲准執行", "获准运行"],
  "Denied": ["未獲准", "未获准"],
  "Skip ahead 2 hours": ["快轉 2 小時", "快进 2 小时"],
  "Only the built-in router is answering. Use your own words, or a suggestion. To add Claude, set": [
    "目前只有內建的路由在回答。可以用自己的話說，或點選建議。要加入 Claude，請設定",
    "目前只有内置的路由在回答。可以用自己的话说，或点选建议。要加入 Claude，请设置",
  ],
  "Home": ["首頁", "主页"],
  "Attach": ["附加檔案", "添加附件"],
  "{} attached": ["已附加 {} 個", "已添加 {} 个"],
  "Send": ["傳送", "发送"],
  "Thread": ["對話串", "消息列"],
  "Close": ["關閉", "关闭"],
  "Message {}": ["傳訊息給 {}", "发消息给 {}"],
  "Reply…": ["回覆…", "回复…"],
  "Reply in thread": ["在對話串中回覆", "在消息列中回复"],
  "1 reply": ["1 則回覆", "1 条回复"],
  "{} replies": ["{} 則回覆", "{} 条回复"],
  "Only visible to you": ["只有你看得到", "仅你可见"],
  "(optional)": ["（選填）", "（可选）"],
  "Choose…": ["請選擇…", "请选择…"],
  "Nothing here yet.": ["這裡還沒有內容。", "这里还没有内容。"],
  "Nothing here yet. Write @Steward to ask for something.": [
    "這裡還沒有內容。寫 @Steward 就能請它幫忙。",
    "这里还没有内容。写 @Steward 就能请它帮忙。",
  ],
  "You are {}. Ask Steward for something, or pick a suggestion below.": [
    "你是 {}。請 Steward 幫你做件事，或選一個下方的建議。",
    "你是 {}。请 Steward 帮你做件事，或选一个下方的建议。",
  ],
  "The demo has stopped. Start it again with: steward demo": [
    "示範已停止。請重新執行：steward demo",
    "演示已停止。请重新运行：steward demo",
  ],
  "Employee": ["員工", "员工"],
  "Colleague": ["同事", "同事"],
  "Approver": ["核准人", "审批人"],
  "Second approver": ["第二核准人", "第二审批人"],
  "Team lead": ["組長", "组长"],
  "Finance": ["財務", "财务"],
  "IT": ["資訊", "信息技术"],
  "Admin": ["管理員", "管理员"],
  "Second admin": ["第二管理員", "第二管理员"],
};

export const language = () => document.documentElement.lang;

export function t(english, value = "") {
  const translated = CHINESE[english]?.[["zh-Hant", "zh-Hans"].indexOf(language())];
  return (translated ?? english).replace("{}", () => value);
}

// An element with `data-t` holds its English in the HTML.
export function speak(wanted) {
  if (wanted === language()) return;
  document.documentElement.lang = wanted;
  for (const node of document.querySelectorAll("[data-t]")) node.textContent = t((node.dataset.t ||= node.textContent));
}
